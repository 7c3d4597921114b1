-- The lantern moth circles a player, shivers, and dives along a straight line. Afterwards it is dazed.
return {
  ---@param self Creature
  think = function(self)
    local keys, memory = self.keys, self.memory
    local player = self:nearest_player(keys.sight)
    self:draw_range(keys.sight)

    if self.state == "wind_up" then
      self:face(memory.aim)
      if self:has_lasted(0.5) then self:become("charge", "it has taken aim") end
    elseif self.state == "charge" then
      self:move(memory.aim, keys.dive_speed)
      if player and self:strike(player) then
        self:become("stunned", "it struck a player")
      elseif self:has_lasted(0.5) then
        self:become("stunned", "it missed")
      end
    elseif self.state == "stunned" and not self:has_lasted(1) then
      self:stand()
    elseif not player then
      if self.in_wave then return self:raid() end
      self:become("rest", "nobody is near")
    elseif self.state == "circle" and self:has_lasted(keys.patience) then
      memory.aim = self:angle_to(player)
      self:become("wind_up", "it has circled long enough")
    else
      self:become("circle", "it sees a player")
      memory.turn = memory.turn or (math.random() < 0.5 and -30 or 30)
      local dx, dy = geometry.direction(player:angle_to(self) + memory.turn)
      self:go_to(player.x + dx * keys.orbit, player.y + dy * keys.orbit)
      self:draw_circle(player, keys.orbit, 0xFF9A2E)
    end
  end,
}
