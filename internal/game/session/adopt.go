package session

// Adopt replaces the game and its timeline with those of another session, which must not be used again.
// The files, the breakpoints and a selection that the scene placed stay. The other's options apply
// from now on, so a run that kept its saves in memory never overwrites the player's. A link may refuse it.
func (s *Session) Adopt(run *Session) (adopted bool) {
	replacement := Update{Kind: UpdateTimeline}
	if !s.Allows(replacement) {
		return false
	}
	s.world, s.startScene, s.options = run.world, run.startScene, run.options
	s.options.Keep = 0
	s.timeline, s.playback, s.log = run.timeline, run.playback, run.log
	s.pending, s.whileRewound, s.hits = run.pending, run.whileRewound, nil
	s.savedValues = run.savedValues
	if s.IsReplica() {
		s.replica.away = false // The frame to return to was one of the run that has gone.
	}

	selected := s.selection.name
	s.selection = selection{track: track{revision: s.selection.track.revision + 1}}
	var kept []Breakpoint
	for _, b := range s.breakpoints {
		if b.Entity == 0 || b.Who != "" { // Any other id means nothing in the new world.
			kept = append(kept, b)
		}
	}
	s.setBreakpoints(kept)
	s.clampHandoffs()
	if run.latest != s.latest {
		back := Action{Kind: reload, content: s.latest}
		s.pending = append(s.pending, back)
		back.apply(s.world)
	}
	s.followEntities()
	if selected != 0 {
		s.Select(s.world.Find(selected))
	}
	s.report(replacement)
	return true
}

// Restart replaces the game and its timeline with a new run of the newest files, as if the program
// had been started again. A link may refuse it.
func (s *Session) Restart(scene string, seed int64) (restarted bool) {
	o := s.options
	o.World.Seed, o.World.Saves = seed, nil
	if o.Saves != nil {
		o.Saves.Restart()
	}
	return s.Adopt(New(s.latest, scene, o))
}
