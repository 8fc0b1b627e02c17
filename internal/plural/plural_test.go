package plural

import "testing"

func TestCount(t *testing.T) {
	for got, want := range map[string]string{
		Count(1, "entity"): "1 entity", Count(2, "entity"): "2 entities", Count(0, "frame"): "0 frames", Count(3, "key"): "3 keys",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
