package e2e

import (
	"crypto/rand"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/devices"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
)

// tab is a page of a headless Chromium. Whatever goes wrong in it fails the test.
type tab struct {
	*rod.Page
	t *testing.T
}

func openTab(t *testing.T) tab {
	t.Helper()
	chromium, err := exec.LookPath("chromium-headless-shell") // which takes half the time
	if err != nil {
		chromium, err = exec.LookPath("chromium")
	}
	must(t, err)
	launch := launcher.New().Context(t.Context()).Bin(chromium).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("no-first-run").Set("disable-sync").
		Set("disable-background-networking").Set("disable-component-update")
	control, err := launch.Launch()
	must(t, err)
	t.Cleanup(func() { launch.Kill(); launch.Cleanup() })
	browser := rod.New().ControlURL(control).DefaultDevice(devices.LaptopWithMDPIScreen.Landscape())
	must(t, browser.Connect())
	page, err := browser.Page(proto.TargetCreateTarget{})
	must(t, err)
	return tab{page.Timeout(4 * patience).WithPanic(func(failure any) { t.Fatal(failure) }), t}
}

// blockScript keeps the pages' script from loading. Switching scripts off would stop the test's own too.
func (b tab) blockScript(isBlocked bool) {
	must(b.t, proto.NetworkEnable{}.Call(b))
	must(b.t, proto.NetworkSetBlockedURLs{Urls: map[bool][]string{true: {"*.js"}, false: {}}[isBlocked]}.Call(b))
}

// find does not wait, because the pages come whole from the server.
func (b tab) find(selector string) *rod.Element {
	b.t.Helper()
	found := b.MustElements(selector)
	if len(found) == 0 {
		b.t.Fatalf("%s has no %s:\n%s", b.MustInfo().URL, selector, b.MustElement("body").MustText())
	}
	return found[0]
}

func (b tab) text(selector string) string { b.t.Helper(); return b.find(selector).MustText() }

func (b tab) shows(parts ...string) { b.t.Helper(); contains(b.t, b.text("main"), parts...) }

// leave does something that leads to another page, and waits for that page and for any work that it shows.
func (b tab) leave(act func()) {
	b.t.Helper()
	mark := rand.Text() // new each time, because Back may bring an earlier page as it was left
	b.MustEval(`mark => { document.mark = mark }`, mark)
	act()
	eventually(b.t, "the next page", func() bool {
		arrived, err := b.Eval(`mark => document.mark != mark && document.readyState == "complete" && !document.getElementById("working")`, mark)
		return err == nil && arrived.Value.Bool()
	})
}

func (b tab) open(address string) { b.t.Helper(); b.leave(func() { b.MustNavigate(address) }) }

// follow goes by the mouse.
func (b tab) follow(selector string) {
	b.t.Helper()
	target := b.find(selector)
	b.leave(func() { target.MustClick() })
}

func (b tab) press(keys ...input.Key) { must(b.t, b.Keyboard.Type(keys...)) }

// tabTo reaches a control by the keyboard alone.
func (b tab) tabTo(selector string) *rod.Element {
	b.t.Helper()
	target := b.find(selector)
	for range 400 {
		if target.MustMatches(":focus") {
			return target
		}
		b.press(input.Tab)
	}
	b.t.Fatalf("the Tab key never reaches %s on %s", selector, b.MustInfo().URL)
	return nil
}

func (b tab) enter(selector string) {
	b.t.Helper()
	b.tabTo(selector)
	b.leave(func() { b.press(input.Enter) })
}

func fieldOf(form, name string) string { return form + ` [name="` + name + `"]` }

// fill sets a form's fields, given as names and values in turn, by the keyboard. A checkbox is toggled.
func (b tab) fill(form string, fields ...string) {
	b.t.Helper()
	for i := 0; i < len(fields); i += 2 {
		field, value := b.tabTo(fieldOf(form, fields[i])), fields[i+1]
		switch field.MustProperty("type").Str() {
		case "checkbox":
			b.press(input.Space)
		case "file":
			field.MustSetFiles(value)
		case "select-one":
			b.press(input.Home)
			for range len(field.MustElements("option")) {
				if field.MustProperty("value").Str() != value {
					b.press(input.ArrowDown)
				}
			}
		default:
			field.MustSelectAllText()
			b.MustInsertText(value)
		}
	}
}

// mistake sends a form that must be refused, and checks that it still holds what was typed.
func (b tab) mistake(form, cause string, fields ...string) {
	b.t.Helper()
	b.fill(form, fields...)
	b.enter(form + " button")
	if told := b.text("[role=alert]"); !strings.Contains(told, cause) {
		b.t.Errorf("the refusal %q does not say %q", told, cause)
	}
	for i := 0; i < len(fields); i += 2 {
		equal(b.t, fields[i]+" after a refusal", b.find(fieldOf(form, fields[i])).MustProperty("value").Str(), fields[i+1])
	}
}

// send presses a button as an impatient person does: twice, and then reloads the page that comes.
func (b tab) send(button string) {
	b.t.Helper()
	target := b.tabTo(button)
	b.leave(func() {
		target.MustEval(`() => { setTimeout(() => this.click()); setTimeout(() => this.click(), 20) }`)
	})
	heading := b.text("h1")
	b.leave(func() { must(b.t, proto.PageReload{}.Call(b)) })
	equal(b.t, "the heading after a reload", b.text("h1"), heading)
	if problems := b.MustElements("[role=alert]"); len(problems) > 0 {
		b.t.Fatalf("%s was refused: %s", button, problems[0].MustText())
	}
}

func (b tab) submit(form string, fields ...string) {
	b.t.Helper()
	b.fill(form, fields...)
	b.send(form + " button")
}

func (b tab) back()    { b.t.Helper(); b.leave(func() { b.MustEval(`() => history.back()`) }) }
func (b tab) forward() { b.t.Helper(); b.leave(func() { b.MustEval(`() => history.forward()`) }) }
