package ops

//go:fix inline
func (p Pin) Try(x float64) Pin { return p.Suggest(x) }

//go:fix inline
func (p Pin) Maybe() Pin { return p.OrNone() }

//go:fix inline
func (p Pin) Once() Pin { return p.ReadAtStart() }
