package sound

//go:fix inline
func Decode(ext string, data []byte) (*Clip, error) { return Open(ext, data) }

// Preload does nothing: a clip is decoded as it plays.
func (c *Clip) Preload() {}
