package main

// effects returns the Platformer's sound effects by name. Those heard most often are the quietest.
func effects() map[string]track {
	thud := func(hz, seconds float64) track {
		return triangle(4/seconds).slide(hz, hz/3, seconds).add(noise(6/seconds).slide(1400, 200, seconds), 0, .5)
	}
	return map[string]track{
		"jump":       square(9).slide(270, 660, .15).normalized(.3),
		"land":       thud(170, .09).normalized(.28),
		"coin":       bell(11).play("A5 E6 - - -", .055).echoed(.07).normalized(.32),
		"stomp":      thud(330, .13).add(square(18).slide(300, 720, .1), .05, .45).normalized(.5),
		"hurt":       pulse(7).slide(560, 140, .3).add(noise(22).slide(2200, 500, .15), 0, .5).normalized(.48),
		"spring":     triangle(10).slide(260, 140, .06).add(pulse(7).slide(170, 900, .26).echoed(.06), .04, .8).normalized(.42),
		"checkpoint": bell(6).play("G4 D5 G5 B5 D6 - - -", .07).echoed(.14).normalized(.42),
		"key":        bell(8).play("E5 A5 C#6 B5 E6 - - -", .055).echoed(.11).normalized(.4),
		"door":       thud(420, .06).add(noise(2).slide(180, 520, .42), .08, .4).add(pulse(3).slide(70, 105, .42), .08, .3).add(thud(150, .2), .48, 1).normalized(.48),
		"pause":      triangle(12).play("A5 D5 - -", .06).normalized(.3),
		"select":     square(18).play("D5 A5 -", .045).normalized(.26),
		"alarm":      square(6).play("B5 F5 B5 F5 B5 -", .075).normalized(.33),
		"notice":     triangle(14).slide(400, 380, .08).add(triangle(7).slide(440, 740, .16), .09, 1).normalized(.34),
		"boss_hit":   thud(280, .22).add(pulse(9).slide(420, 90, .28), .02, .7).normalized(.6),
		"boss_slam":  thud(130, .5).add(noise(6).slide(420, 70, .6), .02, .6).normalized(.7),
		"boss_throw": noise(5).slide(350, 2400, .2).add(triangle(9).slide(190, 470, .18), 0, .7).normalized(.38),
		"boss_down":  thud(240, .3).add(thud(200, .3), .22, 1).add(thud(170, .3), .44, 1).add(thud(130, .8), .7, 1.3).add(pulse(2).slide(520, 60, 1.1), 0, .5).normalized(.65),
		"goal":       jingle("G4 B4 D5 G5 - E5 F#5 A5 G5 - - - -", "G3 - - B3 - C4 D4 - G3 - - - -", .1),
		"game_over":  jingle("E5 - D5 - Bb4 - A4 - F#4 - G4 - - - -", "C4 - - - G3 - - - D3 - G2 - - - -", .13),
		"win": jingle("D5 G5 B5 - A5 G5 C6 - B5 A5 D6 - B5 C6 A5 - G5 - - - - - - -",
			"G3 - D3 - G3 - C3 - E3 - D3 - F#3 - D3 - G3 - - - - - - -", .125),
	}
}

func jingle(melody, bass string, step float64) track {
	return square(3.5).play(melody, step).echoed(1.5*step).add(triangle(2.5).play(bass, step), 0, .9).normalized(.5)
}

func shoot() track { return pulse(20).slide(950, 280, .11).normalized(.25) }
