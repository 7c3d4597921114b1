---@meta
-- What Stockade offers a script, for the Lua language server. The game never runs this file.
-- docs/script-reference.md says the same in tables.

---@class Point
---@field x number
---@field y number

---Wherever a place is taken, two numbers will do too.
---@alias Place Thing|Point

---@class SpawnOptions
---@field spread? number How far from the place it may appear.
---@field health? number A factor on its kind's.
---@field damage? number A factor on the damage that it deals.
---@field in_wave? boolean It marches on the town centre or the players, as those of a night do.

---What a script returns.
---@class Script
---@field think? fun(self: Creature) For each creature whose kind has this script as its `behaviour`, on each tick.
---@field on_start? fun() On the first tick of a match, and not when it is resumed.
---@field on_join? fun(player: Thing) When a player takes a seat.
---@field on_leave? fun(name: string) When a seat is given up.
---@field on_tick? fun() Sixty times a second, after the fighting, until the match is over.
---@field on_death? fun(victim: Thing, killer: Thing?) When a creature is killed or a player is downed.
---@field on_dusk? fun(night: integer) When a night of survival falls.
---@field on_dawn? fun(night: integer) When a day begins, with the number of the night that it leads to.
---@field on_end? fun(outcome: "won"|"lost") When the match is over.

---A player, a creature, a building or a tree.
---@class Thing
---@field id integer As in traces. Never used again in a match.
---@field kind string The name of its kind.
---@field role string `"player"`, `"monster"`, `"villager"`, `"dummy"`, `"building"` or `"tree"`.
---@field name string A player's or a villager's name, or else its kind's title.
---@field x number Of its centre. Of one that has gone, where a script last saw it.
---@field y number The same. South is down, and positive.
---@field radius number Its kind's.
---@field speed number Its kind's.
---@field alive boolean False once it is dead or gone, and while a player is down or away.
---@field health number 0 once it has gone.
---@field max_health number With a night's toughness, or a player's cards.
---@field facing number The way that it looks. Units only.
---@field course number The way that it moves or, if it stands, looks. Units only.
---@field state string As in traces. A creature begins in `"idle"`. Units only.
---@field home_x number Where it was spawned. Units only.
---@field home_y number The same.
---@field age number Seconds since it was spawned. Units only.
---@field dt number Seconds since it last thought. Scale rates by it. Units only.
---@field in_wave boolean Whether it is of a night's wave. Units only.
---@field score integer Players only.
---@field memory table This mod's own table for it. The overlay lists what a creature's holds. A save or a reload empties it.
---@field keys table Every key of its kind in the rules, with those of your own. Scripted kinds only.
local Thing = {}

---From its centre.
---@param place Place
---@return number
---@overload fun(self: Thing, x: number, y: number): number
function Thing:distance_to(place) end

---From its centre.
---@param place Place
---@return number
---@overload fun(self: Thing, x: number, y: number): number
function Thing:angle_to(place) end

---A scripted creature, in its own `think`.
---@class Creature: Thing
local Creature = {}

---The nearest for which `accept(thing, self)` holds, or nil. It minds no walls. A dummy counts as a player.
---@param range? number
---@param accept? fun(thing: Thing, self: Creature): any
---@return Thing?
function Creature:nearest_player(range, accept) end

---The same, of villagers.
---@param range? number
---@param accept? fun(thing: Thing, self: Creature): any
---@return Thing?
function Creature:nearest_villager(range, accept) end

---The same, of other monsters.
---@param range? number
---@param accept? fun(thing: Thing, self: Creature): any
---@return Thing?
function Creature:nearest_monster(range, accept) end

---The same, to the edge of a building. Walls, gates, traps and trees are not counted.
---@param range? number
---@param accept? fun(thing: Thing, self: Creature): any
---@return Thing?
function Creature:nearest_building(range, accept) end

---The nearest shot in flight that can hurt monsters, or nil.
---@param range? number
---@return number? x
---@return number y
---@return number angle
function Creature:nearest_shot(range) end

---Whether no wall, rock or tree is between, however far it is.
---@param place Place
---@return boolean
---@overload fun(self: Creature, x: number, y: number): boolean
function Creature:can_see(place) end

---The same, from the other end.
---@param place Place
---@return boolean
---@overload fun(self: Creature, x: number, y: number): boolean
function Creature:is_seen_from(place) end

---Whether it can see the place, within a range and an arc about its facing. They default to its kind's `sight` and
---`cone`.
---@param place Place
---@param range? number
---@param arc? number
---@return boolean
---@overload fun(self: Creature, x: number, y: number, range?: number, arc?: number): boolean
function Creature:in_cone(place, range, arc) end

---Whether its body fits along the straight line.
---@param place Place
---@return boolean
---@overload fun(self: Creature, x: number, y: number): boolean
function Creature:can_walk_to(place) end

---Whether its body fits there, and has some path there. It does not search.
---@param place Place
---@return boolean
---@overload fun(self: Creature, x: number, y: number): boolean
function Creature:can_reach(place) end

---Whether they are within 5 px of each other, with no wall between.
---@param thing Thing
---@return boolean
function Creature:touches(thing) end

---Whether it was hit since its last thought, or within so many seconds. If so, also where the attacker stood.
---@param seconds? number
---@return boolean hit
---@return number x
---@return number y
function Creature:was_hit(seconds) end

---True once in so many seconds, at another moment for each creature. It suits costly questions.
---@param seconds number
---@return boolean
function Creature:every(seconds) end

---Whether it has been in its state for so long.
---@param seconds number
---@return boolean
function Creature:has_lasted(seconds) end

---Whether the `cooldown` of its last attack is over.
---@return boolean
function Creature:is_ready() end

---How its search for a path stands, and the end of the path that it has, if any.
---@return "none"|"waiting"|"ready"|"failed" status
---@return number x Nil if it has no path.
---@return number y
function Creature:path() end

---Enters a state, unless it is in it already, and forgets its path. Traces and the overlay show both words.
---@param state string
---@param reason? string
function Creature:become(state, reason) end

---Finds its way there round obstacles. A flier goes straight. Call it on every thought of the walk; the place may
---move.
---@param place Place
---@param speed? number
---@return "moving"|"arrived"|"blocked"
---@overload fun(self: Creature, x: number, y: number, speed?: number): "moving"|"arrived"|"blocked"
function Creature:go_to(place, speed) end

---Heads straight there with no path, as far as the ground allows.
---@param place Place
---@param speed? number
---@overload fun(self: Creature, x: number, y: number, speed?: number)
function Creature:seek(place, speed) end

---Runs directly away, or as nearly so as the walls allow. False if every way is blocked.
---@param place Place
---@param speed? number
---@return boolean
---@overload fun(self: Creature, x: number, y: number, speed?: number): boolean
function Creature:flee_from(place, speed) end

---Moves that way without turning, and slides along walls.
---@param angle number
---@param speed? number
function Creature:move(angle, speed) end

---Takes back a move made earlier in this thought.
function Creature:stand() end

---Turns at once.
---@param angle number
function Creature:face(angle) end

---Stands facing it, and holds its ground against those behind.
---@param place Place
---@overload fun(self: Creature, x: number, y: number)
function Creature:confront(place) end

---Asks for a path to the nearest spot that is hidden from the place, and within a radius of it (400). The answer comes
---to `path` on a later tick.
---@param place Place
---@param radius? number
---@overload fun(self: Creature, x: number, y: number, radius?: number)
function Creature:find_cover(place, radius) end

---Walks the path that it has, such as one to cover.
---@param speed? number
---@return "moving"|"arrived"|"blocked"
function Creature:follow_path(speed) end

---So that the next `go_to` plans afresh.
function Creature:forget_path() end

---Does as a wave's monster does: attacks people and buildings that are near, or else marches and breaks the walls in
---its way. It sets the state.
function Creature:raid() end

---A blow of its `damage`, if it is ready and the thing touches it or is within its `reach`. Gives whether it struck.
---@param thing Thing
---@param damage? number
---@return boolean
function Creature:strike(thing, damage) end

---Looses its `projectile` that way, if it is ready. Gives whether it did.
---@param place Place
---@return boolean
---@overload fun(self: Creature, x: number, y: number): boolean
function Creature:shoot(place) end

---If it is ready, marks the ground for a blow that lands after so many seconds (1). The mark is a kind of projectile,
---such as `"slam"`, whose radius is the blow's.
---@param mark string
---@param place Place
---@param seconds? number
---@param damage? number
---@return boolean
---@overload fun(self: Creature, mark: string, x: number, y: number, seconds?: number, damage?: number): boolean
function Creature:smash(mark, place, seconds, damage) end

---Calls up to 100 monsters to its side.
---@param kind string
---@param count? integer
function Creature:summon(kind, count) end

---Heals itself.
---@param amount number
function Creature:heal(amount) end

---A circle round it.
---@param radius number
---@param colour? integer
function Creature:draw_range(radius, colour) end

---A cone about its facing.
---@param radius number
---@param arc number
---@param colour? integer
function Creature:draw_cone(radius, arc, colour) end

---A circle at a place.
---@param place Place
---@param radius number
---@param colour? integer
---@overload fun(self: Creature, x: number, y: number, radius: number, colour?: integer)
function Creature:draw_circle(place, radius, colour) end

---A dot.
---@param place Place
---@param colour? integer
---@overload fun(self: Creature, x: number, y: number, colour?: integer)
function Creature:draw_spot(place, colour) end

---A line from it to a place.
---@param place Place
---@param colour? integer
---@overload fun(self: Creature, x: number, y: number, colour?: integer)
function Creature:draw_line(place, colour) end

---A line on the card that shows when the pointer is on it.
---@param name string
---@param value any
function Creature:note(name, value) end

---The match. Only a hook may change it.
---@class Match
---@field time number Seconds since the match began.
---@field mode string `"survival"`, `"hunt"` or `"versus"`.
---@field difficulty string `"easy"`, `"normal"` or `"hard"`.
---@field phase string `"day"`, `"night"` or `"over"`. A mode with no nights is always in its day.
---@field night integer The one being fought, or that this day leads to. 0 outside survival.
---@field wood integer The village's.
---@field stone integer The village's.
---@field width integer Of the map.
---@field height integer Of the map.
---@field memory table This mod's own table. Its flags, numbers, strings and tables outlast a save and a reload. Things and functions do not.
---@field keys table The table `[mods.NAME]` of the rules, where NAME is this mod's.
match = {}

---Those who are connected, standing or down, and the computer players, in the order of their seats.
---@return Thing[]
function match:players() end

---All that are alive of a kind or of a role, such as `"stalker"` or `"monster"`.
---@param what string
---@return Thing[]
function match:all(what) end

---The same, within a range. It finds a unit from the tick after it was spawned or teleported.
---@param what string
---@param place Place
---@param range number
---@return Thing[]
---@overload fun(self: Match, what: string, x: number, y: number, range: number): Thing[]
function match:near(what, place, range) end

---How many `all` would give.
---@param what string
---@return integer
function match:count(what) end

---The map's.
---@return Point[]
function match:lairs() end

---The map's.
---@return Point[]
function match:player_spawns() end

---Whether a monster could walk on that tile.
---@param place Place
---@return boolean
---@overload fun(self: Match, x: number, y: number): boolean
function match:is_free(place) end

---Whether nothing that stops sight is between two places.
---@param from Place
---@param to Place
---@return boolean
---@overload fun(self: Match, from_x: number, from_y: number, to: Place): boolean
---@overload fun(self: Match, from: Place, to_x: number, to_y: number): boolean
---@overload fun(self: Match, from_x: number, from_y: number, to_x: number, to_y: number): boolean
function match:line_of_sight(from, to) end

---True on one tick in so many seconds. It is for `on_tick`; a creature has its own.
---@param seconds number
---@return boolean
function match:every(seconds) end

---A creature on the nearest free ground, or a building or a tree if its tiles are clear. Nil if there is no room. A
---hunt does not bring it back.
---@param kind string
---@param place Place
---@param options? SpawnOptions
---@return Thing?
---@overload fun(self: Match, kind: string, x: number, y: number, options?: SpawnOptions): Thing?
function match:spawn(kind, place, options) end

---Takes away anything but a player, with no death.
---@param thing Thing
function match:remove(thing) end

---With nobody to credit.
---@param thing Thing
---@param damage number
function match:hurt(thing, damage) end

---By default, to its full health. It does not revive.
---@param thing Thing
---@param amount? number
function match:heal(thing, amount) end

---Stands a player up where they fell, at full health.
---@param player Thing
function match:revive(player) end

---Puts a unit on the nearest free ground.
---@param thing Thing
---@param place Place
---@overload fun(self: Match, thing: Thing, x: number, y: number)
function match:teleport(thing, place) end

---Shows the warning of a `smash` on the ground, for up to 10 seconds, and does no harm.
---@param mark string
---@param place Place
---@param seconds? number
---@overload fun(self: Match, mark: string, x: number, y: number, seconds?: number)
function match:mark(mark, place, seconds) end

---Tells everyone, and points to the place.
---@param text string
---@param place? Place
---@overload fun(self: Match, text: string, x: number, y: number)
function match:announce(text, place) end

---Tells one player.
---@param player Thing
---@param text string
---@param place? Place
---@overload fun(self: Match, player: Thing, text: string, x: number, y: number)
function match:tell(player, text, place) end

---A card or a weapon, by its name under `[upgrades]`. False if they hold as many as they may.
---@param player Thing
---@param upgrade string
---@return boolean
function match:give(player, upgrade) end

---A choice of cards, as at dawn.
---@param player Thing
function match:give_pick(player) end

---Points may be negative, but a score stops at 0.
---@param player Thing
---@param points integer
function match:add_score(player, points) end

---The same, for the village's wood and stone.
---@param wood integer
---@param stone? integer
function match:add_stores(wood, stone) end

---Ends the match, and announces the verdict.
---@param outcome "won"|"lost"
---@param verdict string
---@param winner? Thing
function match:finish(outcome, verdict, winner) end

---Angles are degrees: 0 is east, and 90 is south.
---@class Geometry
geometry = {}

---A step of length 1.
---@param angle number
---@return number dx
---@return number dy
function geometry.direction(angle) end

---Of a step.
---@param dx number
---@param dy number
---@return number
function geometry.angle(dx, dy) end

---The shorter turn, from -180 to 180.
---@param from number
---@param to number
---@return number
function geometry.turn_between(from, to) end

---An angle turned toward another, by so many degrees at most.
---@param from number
---@param to number
---@param most number
---@return number
function geometry.turn_toward(from, to, most) end
