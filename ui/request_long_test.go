//go:build long

package ui_test

import "testing"

// TestAskingInOtherLooks is for its pictures: see TestEveryScreen.
func TestAskingInOtherLooks(t *testing.T) {
	for _, looks := range [][2]string{{"en", "dark"}, {"en", "light"}, {"pt-BR", "dark"}} {
		t.Run(looks[0]+"-"+looks[1], func(t *testing.T) { askForADocument(newDesktop(t), looks[0], looks[1]) })
	}
}
