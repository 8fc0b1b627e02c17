local STEPS = { J = -2, L = 2 }

function on_update(entity)
  local x, y = Entity.get_position(entity)
  for key, step in pairs(STEPS) do
    if Input.held(key) then
      x = x + step
    end
  end
  if x < -200 then
    error("fell off the stage")
  end
  Entity.set_position(entity, x, y)
end
