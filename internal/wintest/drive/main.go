// Drive runs a program through a script of steps from standard input, to look at what it shows.
//
//	go run ./internal/wintest/drive [-size 1280x720] [-scale 2] [-dir DIR] PACKAGE [ARGS...] <<'END'
//	key F1
//	click Guard
//	shot editor.png
//	END
//
// A PLACE is "X,Y", a whole text on screen, "~part of a text" or "#id". The steps:
//
//	click PLACE, rightclick PLACE, doubleclick PLACE, move PLACE
//	drag PLACE -> PLACE, pan PLACE -> PLACE (the middle button), down, up
//	wheel NOTCHES PLACE, drop FOLDER (drops its files on the window)
//	key CHORD..., hold CHORD, release CHORD, type TEXT
//	step TICKS, await PLACE, size WxH
//	shot FILE, items (prints what is on screen), output (prints what the program has)
package main

import (
	"bufio"
	"flag"
	"fmt"
	"os"
	"strings"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest"
)

func main() {
	var o wintest.Options
	size := flag.String("size", "1280x720", "window size")
	flag.Float64Var(&o.Scale, "scale", 1, "display scale")
	flag.StringVar(&o.Dir, "dir", "", "the program's working directory")
	flag.Parse()
	if flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "usage: drive [flags] PACKAGE [ARGS...] < script")
		os.Exit(2)
	}
	o.Args = flag.Args()[1:]
	err := wintest.Run(func(t wintest.T) {
		program, s := wintest.NewProgram(flag.Arg(0)), script{t: t}
		t.Cleanup(program.Close)
		s.scan(*size, "%dx%d", &o.Width, &o.Height)
		s.w = program.Start(t, o)
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			s.step(lines.Text())
		}
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, "drive:", err)
		os.Exit(1)
	}
}

type script struct {
	t wintest.T
	w *wintest.Window
}

func (s script) scan(text, format string, values ...any) {
	if _, err := fmt.Sscanf(text, format, values...); err != nil {
		s.t.Fatalf("cannot read %q: %v", text, err)
	}
}

func (s script) place(text string) (p geom.Vec2) {
	if _, err := fmt.Sscanf(text, "%f,%f", &p.X, &p.Y); err == nil && !strings.Contains(text, " ") {
		return p
	}
	return s.w.At(text)
}

func (s script) step(line string) {
	w := s.w
	verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	from, to, _ := strings.Cut(rest, " -> ")
	switch verb {
	case "", "#":
	case "click":
		w.ClickAt(s.place(rest), rawinput.MouseLeft)
	case "rightclick":
		w.ClickAt(s.place(rest), rawinput.MouseRight)
	case "doubleclick":
		p := s.place(rest)
		w.ClickAt(p, rawinput.MouseLeft)
		w.ClickAt(p, rawinput.MouseLeft)
	case "move":
		w.Move(s.place(rest))
	case "drag":
		w.Drag(s.place(from), s.place(to))
	case "pan":
		w.DragWith(rawinput.MouseMiddle, s.place(from), s.place(to))
	case "down":
		w.Down(rawinput.MouseLeft)
	case "up":
		w.Up(rawinput.MouseLeft)
	case "wheel":
		var notches float64
		s.scan(rest, "%f", &notches)
		_, at, _ := strings.Cut(rest, " ")
		w.Wheel(s.place(at), notches)
	case "drop":
		w.Drop(rest)
	case "key":
		w.Key(strings.Fields(rest)...)
	case "hold":
		w.Hold(rest)
	case "release":
		w.Release(rest)
	case "type":
		w.Type(rest)
	case "step":
		var ticks int
		s.scan(rest, "%d", &ticks)
		w.Step(ticks)
	case "await":
		w.Await(rest)
	case "size":
		var width, height int
		s.scan(rest, "%dx%d", &width, &height)
		w.Resize(width, height)
	case "shot":
		w.Save(rest)
	case "items":
		for _, item := range w.Items() {
			fmt.Printf("%.0f,%.0f\t%v\n", item.Rect.Center().X, item.Rect.Center().Y, draw.Items{item})
		}
	case "output":
		fmt.Print(w.Output())
	default:
		s.t.Fatalf("unknown step %q", line)
	}
}
