// Package vm is the old name of package ops.
package vm

import "pinwheel/internal/behavior/ops"

//go:fix inline
type Catalog = ops.Catalog
