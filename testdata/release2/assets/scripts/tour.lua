local PAIRS = { "relative_position", "relative_scale", "box_size", "box_offset" }

state = { frame = 0 }

local function properties(e)
  local button = Entity.get_child(e, "Button")
  assert(Entity.get_parent(button) == e and #Entity.get_children(e) == 1)
  for _, name in ipairs(PAIRS) do
    Entity["set_" .. name](button, 2, 3)
    local x, y = Entity["get_" .. name](button)
    assert(x == 2 and y == 3, name)
  end
  for name, value in pairs({ relative_rotation = 1, opacity = 0.5, frame = 2, layer = 4, zoom = 2, max_health = 7, visible = false, enabled = false }) do
    Entity["set_" .. name](button, value)
    assert(Entity["get_" .. name](button) == value, name)
  end
  assert(not Entity.was_clicked(button) and not Entity.is_revealing(button))
  assert(select(2, Entity.get_ground_normal(e)) == 0)
end

local function begin(e)
  local id, solid, class = World.get_tile(8, 24, "Ground")
  assert(id == 1 and solid and class == "grass" and World.get_tile_property(8, 24, "grip") == 0.5)
  World.set_tile(8, 24, 3, "Ground")
  local stock = Game.get("stock")
  table.insert(stock, { name = "pie", price = stock[2].price + 1 })
  Game.set("stock", stock)
  Entity.spawn_child(World.find("Map"), "gem", 5, 5, 0, 0, { worth = 6 })
  World.spawn("gem", 0, 0, 0, 0, { worth = 2 })
  Entity.attach(World.find("Rock"), World.find("Map"))
  Entity.detach(World.find("Map/Moss"))
  Input.set_focus(World.find("Tour/Button"))
  Game.save("lua")
end

function on_update(e)
  state.frame = state.frame + 1
  if Game.get("best") > 0 then
    Game.delete_save("lua")
    Game.quit()
    if state.frame == 1 then Game.fade_to_scene("dialogue", 0.1) end
  elseif state.frame == 1 then
    begin(e)
  elseif state.frame == 3 then
    assert(World.get_tile(8, 24) == 3 and Game.has_save("lua"))
    assert(Input.focus() == World.find("Tour/Button") and Input.hovered() == nil)
    properties(e)
  elseif state.frame == 5 then
    Game.set("best", 1)
    Game.load("lua")
  end
end
