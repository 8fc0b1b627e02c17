-- Keeps the score. Coins say "picked_up", and level.behavior hears "extra_life".

local COINS_PER_LIFE = 25

function on_start(entity)
  Event.on("picked_up", entity)
  Event.on("level_done", entity)
  -- A restart brings the level's coins back, so only finished levels count.
  Game.set("coins", Game.get("banked_coins"))
end

function on_picked_up(entity, data)
  local before = Game.get("coins")
  local after = before + data.value
  Game.set("coins", after)
  if math.floor(after / COINS_PER_LIFE) > math.floor(before / COINS_PER_LIFE) then
    Event.send("extra_life", entity, after)
  end
end

function on_level_done(entity)
  Game.set("banked_coins", Game.get("coins"))
end
