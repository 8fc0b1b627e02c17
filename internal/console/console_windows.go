package console

import (
	"os"

	"golang.org/x/sys/windows"
)

func attach() {
	if isOpen(os.Stdout) && isOpen(os.Stderr) {
		return
	}
	const parentProcess = ^uint32(0)
	_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(uintptr(parentProcess))
	screen, err := os.OpenFile("CONOUT$", os.O_RDWR, 0) //nolint:forbidigo // It is a device.
	if err != nil {
		return // The parent has no console either, as when that is Explorer.
	}
	if !isOpen(os.Stdout) {
		os.Stdout = screen
	}
	if !isOpen(os.Stderr) {
		os.Stderr = screen
	}
}

func isOpen(f *os.File) bool {
	kind, _ := windows.GetFileType(windows.Handle(f.Fd()))
	return kind != windows.FILE_TYPE_UNKNOWN
}

func alert(title, message string) {
	if isOpen(os.Stderr) {
		return
	}
	// Text with a zero byte converts to nil, which shows as empty.
	caption, _ := windows.UTF16PtrFromString(title)
	text, _ := windows.UTF16PtrFromString(message)
	_, _ = windows.MessageBox(0, text, caption, windows.MB_ICONERROR)
}
