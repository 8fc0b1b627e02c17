-- It's "gold" that the clerk counts.
--[[ Game.get("gold") ]]
local counted = "gold"

function on_start(self)
  Event.on("buy")
end

function on_buy(self)
  Game.add('gold', 1)
  if Entity.has_tag(World.find("Keeper"), "loot") or Game.get(counted) > 9 then
    Log("left", Entity.get_var(self, "stock"))
    World.spawn("coin", 0, 0, {stock = 1})
    Event.send("buy")
  end
end
