function on_start(entity)
  state.frames = 0
  state.jumps = {}
  Event.on("jumped", entity)
end

function on_update(entity, dt)
  state.frames = state.frames + 1
  Game.set("frames", state.frames)
end

function on_jumped(entity, data)
  table.insert(state.jumps, data.x)
  Game.set("jumps", #state.jumps)
end
