-- Last stand: rounds of monsters pour from the lairs, and the team shares its lives.
-- All that must outlast a save or a reload is in match.memory.

local function begin_round(game)
  game.round = game.round + 1
  game.next_round_at = nil
  local lairs = match:lairs()
  if #lairs == 0 then lairs = { { x = 0, y = 0 }, { x = match.width, y = match.height } } end
  local crowd = 1 + 0.5 * (#match:players() - 1)
  for kind, count in pairs(match.keys.rounds[game.round]) do
    for _ = 1, math.ceil(count * crowd) do
      match:spawn(kind, lairs[math.random(#lairs)], { spread = 48, in_wave = true })
    end
  end
  match:announce(("Round %d of %d"):format(game.round, #match.keys.rounds))
end

local function end_round(game)
  if game.round == #match.keys.rounds then return match:finish("won", "You have outlasted every round") end
  game.next_round_at = match.time + match.keys.rest_seconds
  match:announce("The round is won. Pick a card")
  for _, player in ipairs(match:players()) do
    match:revive(player)
    match:heal(player)
    match:give_pick(player)
    match:add_score(player, 10 * game.round)
  end
end

---@type Script
return {
  on_start = function()
    match.memory = { round = 0, lives = match.keys.lives, next_round_at = match.keys.rest_seconds }
    for _, monster in ipairs(match:all("monster")) do match:remove(monster) end
  end,

  on_join = function(player)
    match:tell(player, ("Outlast %d rounds. Lives left: %d"):format(#match.keys.rounds, match.memory.lives))
  end,

  on_tick = function()
    local game = match.memory
    if not match:every(0.5) or #match:players() == 0 then return end
    if not game.next_round_at then
      if match:count("monster") == 0 then end_round(game) end
    elseif match.time >= game.next_round_at then
      begin_round(game)
    end
  end,

  on_death = function(victim)
    local game = match.memory
    if victim.role ~= "player" then return end
    game.lives = game.lives - 1
    if game.lives <= 0 then return match:finish("lost", ("The last life was lost in round %d"):format(game.round)) end
    match:announce(("%s is down. Lives left: %d"):format(victim.name, game.lives), victim)
  end,
}
