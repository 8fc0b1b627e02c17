package behavior_test

import (
	"math"
	"testing"

	"pinwheel/behavior"
)

func TestThePortableFunctionsAgreeWithPackageMath(t *testing.T) {
	sin, cos := behavior.Sincos(0.7)
	for name, pair := range map[string][2]float64{
		"the sine":   {sin, math.Sin(0.7)},
		"the cosine": {cos, math.Cos(0.7)},
		"Atan2":      {behavior.Atan2(1, -2), math.Atan2(1, -2)},
		"Exp":        {behavior.Exp(1.5), math.Exp(1.5)},
		"Log":        {behavior.Log(1.5), math.Log(1.5)},
		"Pow":        {behavior.Pow(1.5, 2.5), math.Pow(1.5, 2.5)},
	} {
		if math.IsNaN(pair[0]) || math.Abs(pair[0]-pair[1]) > 1e-12 {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
}
