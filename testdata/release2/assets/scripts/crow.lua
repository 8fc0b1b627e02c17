function on_start(e)
  Event.on("speak", e)
  Event.on("hush", e)
  Event.on("answered", e)
end

function on_speak(e)
  Dialogue.say("Caw.", { speaker = "Crow" })
  Dialogue.choose("Seeds?", { "Yes", "No" }, "answered")
end

function on_hush(e)
  Dialogue.cancel()
end

function on_answered(e, data)
  Game.set("fuel", data.value)
end
