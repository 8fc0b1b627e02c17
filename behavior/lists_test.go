package behavior_test

import (
	"testing"
	"testing/fstest"

	"pinwheel/behavior"
)

func item(name string, price float64) behavior.Value {
	return behavior.RecordValue(map[string]behavior.Value{"name": behavior.StringValue(name), "price": behavior.FloatValue(price)})
}

func TestAnOpTakesAndGivesListsAndAFormulaCallsIt(t *testing.T) {
	const stock = "{price: float, name: string}[]"
	halve := behavior.Op{
		Name: "acme.Sale",
		In:   []behavior.Pin{{Name: "stock", Type: behavior.ListType, TypeName: stock}},
		Out:  []behavior.Pin{{Name: "value", Type: behavior.ListType, TypeName: stock}},
		Run: func(c *behavior.Call) error {
			var cheaper []behavior.Value
			for _, old := range c.In("stock").Items() {
				name, _ := old.Field("name")
				price, _ := old.Field("price")
				cheaper = append(cheaper, item(name.Text(), price.Float()/2))
			}
			c.SetOut("value", behavior.ListValue(cheaper...))
			return nil
		},
	}
	rt, e := start(t, fstest.MapFS{"main": file(`'vars': {'stock': {'type': '{name: string, price: float}[]'}}, 'root': 'set', 'nodes': [
		{'id': 'set', 'op': 'SetVar', 'params': {'name': 'stock'}, 'in': {'value': {'formula': 'acme.Sale(stock)'}}}]`)}, halve)
	step(t, rt) // with an empty list
	if err := rt.SetVar(e, "stock", behavior.ListValue(item("axe", 9))); err != nil {
		t.Fatal(err)
	}
	step(t, rt)
	if got, _ := rt.Var(e, "stock"); got != behavior.ListValue(item("axe", 4.5)) || got.Type() != behavior.ListType {
		t.Errorf("the stock is %v, a %s", got, got.TypeName())
	}
	wantError(t, rt.SetVar(e, "stock", behavior.ListValue(behavior.FloatValue(1))), "was given the type float[]")

	halve.In[0].TypeName = "{price: float}"
	_, err := behavior.NewCatalog(halve)
	wantError(t, err, `its Type is list, and its TypeName is "{price: float}"`)
}

func TestEventsCarryValuesBothWays(t *testing.T) {
	rt, _ := start(t, fstest.MapFS{"main": file(`'nodes': [{'id': 'on', 'op': 'OnEvent', 'params': {'name': 'buy', 'type': '{name: string}'}},
		{'id': 'tell', 'op': 'EmitEvent', 'params': {'name': 'bought', 'type': 'string[]'}, 'in': {'value': {'formula': '[on.value.name]'}}}],
		'edges': [{'from': 'on', 'to': 'tell'}]`)})
	rt.SendValue("buy", item("axe", 9))
	step(t, rt)
	if events := rt.Events(); len(events) != 1 || events[0].Data != behavior.ListValue(behavior.StringValue("axe")) {
		t.Errorf("the events are %v", events)
	}
}
