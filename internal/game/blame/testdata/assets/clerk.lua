function on_start(self)
  Event.on("alarm")
end

function on_alarm(self)
  Game.add("visits", 1)
end
