-- The stalker roams near its home, and hunts a player who comes into its cone of vision. When it loses sight of them it
-- searches their last known position. Badly hurt, it flees to cover and heals there, unless it is cornered.
--
-- This is server/ai/behaviours/stalker.cpp, function for function, and it passes the same tests. In a wave it only
-- raids: it does not circle, pin or stalk villagers.

local RED, BLUE, AQUA = 0xFF3030, 0x3C6EFF, 0x00FFFF
local TILE = 32

local function sees(player, self) return self:in_cone(player) end
local function is_watched_by(player, self) return self:is_seen_from(player) end

-- It keeps to its prey unless another is clearly nearer, so that it does not dither between two.
---@param self Creature
local function look_for_prey(self, memory, keys)
  local nearest = self:nearest_player(keys.sight, sees)
  local current = memory.prey
  if not current or current == nearest or not current.alive or not self:in_cone(current) then return nearest end
  if nearest and self:distance_to(nearest) <= 0.6 * self:distance_to(current) then return nearest end
  return current
end

-- A near player with a line of sight to it, whichever way either faces. While there is one, it cannot heal.
---@param self Creature
local function find_watcher(self)
  return self:nearest_player(self.keys.safe_distance, is_watched_by)
end

-- Where the danger is: a watcher, or someone further off who has just hit it and still could.
---@param self Creature
local function find_threat(self, watcher)
  if watcher then return watcher end
  local hit, x, y = self:was_hit(self.keys.search_seconds)
  if hit and self:is_seen_from(x, y) then return { x = x, y = y } end
end

---@param self Creature
local function remember(self, memory, prey)
  local hit, x, y = self:was_hit()
  if prey then
    memory.last_seen = { x = prey.x, y = prey.y, heading = prey.course }
    memory.looking_since = nil
  elseif hit then
    memory.last_seen = { x = x, y = y, heading = self:angle_to(x, y) }
    memory.looking_since = nil
  end
  memory.prey = prey
end

---@param self Creature
local function pick_goal(self, memory, keys)
  if self.state == "roam" and memory.goal and match.time < memory.roam_until then return end
  memory.goal = nil
  self:become("roam", "whole, with nobody in sight")
  for tries = 0, 3 do
    -- Later tries keep nearer home, so that it finds the few free points of a small cave too.
    local reach = keys.roam_radius * math.sqrt(math.random()) / (1 + tries * tries)
    local dx, dy = geometry.direction(360 * math.random())
    local x, y = self.home_x + dx * reach, self.home_y + dy * reach
    if self:distance_to(x, y) > TILE and self:can_reach(x, y) then
      memory.goal = { x = x, y = y }
      memory.roam_until = match.time + keys.roam_seconds
      return self:forget_path()
    end
  end
end

---@param self Creature
local function roam(self, memory, keys)
  pick_goal(self, memory, keys)
  local goal = memory.goal
  if not goal then return end
  local x, y = goal.x, goal.y
  self:draw_spot(x, y, AQUA)
  if self:go_to(x, y) ~= "moving" then memory.goal = nil end
end

---@param self Creature
local function hunt(self, keys, prey)
  local short_by = self:distance_to(prey) - keys.reach
  self:draw_line(prey, RED)
  if short_by <= 0 then
    self:become("attack", "its prey is in reach")
    local facing = self.facing
    self:confront(prey)
    self:face(geometry.turn_toward(facing, self.facing, keys.turn_rate * self.dt))
    self:strike(prey)
    return
  end
  -- One that is jostled only just out of reach is still attacking.
  if self.state ~= "attack" or short_by > 8 then self:become("chase", "sees a player") end
  if self:go_to(prey) ~= "moving" then self:seek(prey) end
end

---@param self Creature
local function search(self, memory, keys)
  local reason = self:was_hit() and "was hit from out of sight" or "lost sight of its prey"
  self:become("search", memory.cornered and "cornered, it turns to fight" or reason)
  self:draw_spot(memory.last_seen, BLUE)
  if not memory.looking_since then
    if self:go_to(memory.last_seen) == "moving" then return end
    memory.looking_since = match.time
  end
  self:stand()
  self:face(geometry.turn_toward(self.facing, memory.last_seen.heading, keys.search_turn_rate * self.dt))
  if match.time - memory.looking_since >= keys.search_seconds then memory.last_seen = nil end
end

---@param self Creature
local function flee(self, memory, keys, threat)
  self:become("flee", "badly hurt")
  memory.last_seen = nil
  local status, x, y = self:path()
  local has_cover = status == "ready" and x
  local needs_cover = threat and (not has_cover or match:line_of_sight(threat, x, y))
  if needs_cover and status ~= "waiting" and match.time >= (memory.cover_at or 0) then
    memory.cover_at = match.time + 0.5
    self:find_cover(threat, keys.cover_radius)
  end
  local moving = self:follow_path(math.max(keys.flee_speed, self.speed)) == "moving"
  status, x, y = self:path()
  if x then self:draw_spot(x, y, BLUE) end
  if not threat or (moving and x) then return end
  local ran = self:flee_from(threat, keys.flee_speed)
  memory.cornered = not ran and status == "failed"
end

return {
  ---@param self Creature
  think = function(self)
    local memory, keys, health = self.memory, self.keys, self.health
    local seen = look_for_prey(self, memory, keys)
    remember(self, memory, seen)

    local missing = keys.health - health
    local wounded = health < keys.flee_below
    local watcher = (missing > 0 or wounded) and find_watcher(self) or nil
    if missing > 0 and not watcher then self:heal(math.min(keys.regeneration * self.dt, missing)) end
    memory.cornered = memory.cornered and wounded and watcher ~= nil
    if watcher and memory.cornered and not memory.last_seen then
      memory.last_seen = { x = watcher.x, y = watcher.y, heading = self:angle_to(watcher) }
    end

    -- A wounded stalker breaks off even in mid-attack; one that is cornered fights on.
    if wounded and not memory.cornered then
      if seen then self:strike(seen) end
      flee(self, memory, keys, find_threat(self, watcher))
    elseif seen then
      hunt(self, keys, seen)
    elseif memory.last_seen then
      search(self, memory, keys)
    elseif self.in_wave then
      self:raid()
    elseif missing > 0 then
      self:become("recover", "hurt, with nobody to chase")
    else
      roam(self, memory, keys)
    end
    self:draw_cone(keys.sight, keys.cone)
    self:draw_range(keys.reach, RED)
  end,
}
