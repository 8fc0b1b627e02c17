package cli

type attachCommand struct {
	Address string `arg:"" help:"What \"play --listen\" or \"play --serve\" printed."`
	Name    string `placeholder:"NAME" help:"What the game calls this editor. The default is this machine's name."`
	Control bool   `help:"Ask for control at once."`
}
