//go:build !race

package compare

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// A tab shows one page, and acts on it as a user does. Any error in the page, and
// any request that it makes, fails the test.
type tab struct {
	t       *testing.T
	session *session
	id      string
	address string // of the page, with no position
}

const desktopWidth, phoneWidth, windowHeight = 1000, 320, 640

// WebDriver's codes for keys.
const (
	keyTab, keyEnter, keyControl, keyEscape = "\uE004", "\uE007", "\uE009", "\uE00C"
	keyLeft, keyUp, keyDown                 = "\uE012", "\uE013", "\uE015"
)

func (s *session) open(t *testing.T, r *Report) *tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, pageOf(t, r), 0o666); err != nil {
		t.Fatal(err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	var created struct{ Context string }
	if err := s.call("browsingContext.create", object{"type": "tab"}, &created); err != nil {
		t.Fatal(err)
	}
	b := &tab{t, s, created.Context, address.String()}
	t.Cleanup(func() {
		b.call("browsingContext.close", object{}, nil)
		for _, fault := range s.faults {
			t.Error("in the page:", fault)
		}
		s.faults = nil
	})
	b.call("session.subscribe", object{"events": []string{"log.entryAdded", "network.beforeRequestSent"}, "contexts": []string{b.id}}, nil)
	b.resize(desktopWidth, windowHeight)
	b.visit(b.address)
	return b
}

// run runs a subtest in the same tab.
func (b *tab) run(name string, test func(*tab)) {
	b.t.Run(name, func(t *testing.T) { test(&tab{t, b.session, b.id, b.address}) })
}

func (b *tab) call(method string, params object, result any) {
	b.t.Helper()
	params["context"] = b.id
	if err := b.session.call(method, params, result); err != nil {
		b.t.Fatal(err, b.session.faults)
	}
}

func evaluate[T any](b *tab, format string, args ...any) (value T) {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	b.call("script.evaluate", object{
		"expression":   "Promise.resolve(" + expression + ").then((value) => JSON.stringify(value ?? null))",
		"target":       object{"context": b.id},
		"awaitPromise": true,
	}, &reply)
	if reply.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s %q", expression, reply.ExceptionDetails.Text, b.session.faults)
	}
	if err := json.Unmarshal([]byte(reply.Result.Value), &value); err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// waitFor waits until a condition holds, or fails after a minute.
func (b *tab) waitFor(format string, args ...any) {
	b.t.Helper()
	evaluate[bool](b, `new Promise(function poll(done, fail, tries = 3000) {
		if (%s) done(true);
		else tries ? setTimeout(poll, 20, done, fail, tries - 1) : fail(new Error("it never came true"));
	})`, fmt.Sprintf(format, args...))
}

const isReady = `document.body.classList.contains("ready")`

func (b *tab) visit(address string) {
	b.t.Helper()
	b.call("browsingContext.navigate", object{"url": address, "wait": "complete"}, nil)
	b.waitFor(isReady)
}

func (b *tab) reload() {
	b.t.Helper()
	b.call("browsingContext.reload", object{"wait": "complete"}, nil)
	b.waitFor(isReady)
}

func (b *tab) resize(width, height int) {
	b.t.Helper()
	b.call("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}}, nil)
}

// texts returns a property of each element that a selector matches.
func (b *tab) texts(selector, property string) []string {
	b.t.Helper()
	return evaluate[[]string](b, `[...document.querySelectorAll(%q)].map((e) => e.%s)`, selector, property)
}

// expect checks the text of each element that a selector matches.
func (b *tab) expect(selector string, want ...string) {
	b.t.Helper()
	b.expectProperty(selector, "textContent", want...)
}

func (b *tab) expectProperty(selector, property string, want ...string) {
	b.t.Helper()
	if diff := cmp.Diff(want, b.texts(selector, property), cmpopts.EquateEmpty()); diff != "" {
		b.t.Errorf("%s of %s (-want +got):\n%s", property, selector, diff)
	}
}

// moveTo returns the pointer's move to the middle of an element.
func (b *tab) moveTo(selector string) object {
	b.t.Helper()
	return evaluate[object](b, `((box) => ({type: "pointerMove", x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)}))
		(document.querySelector(%q).getBoundingClientRect())`, selector)
}

// drag presses a "mouse" or a "touch" on one element, and lifts it on another.
func (b *tab) drag(pointer, from, to string) {
	b.t.Helper()
	evaluate[bool](b, `void document.querySelector(%q).scrollIntoView({block: "center"})`, from)
	actions := []object{b.moveTo(from), {"type": "pointerDown", "button": 0}}
	if to != from {
		actions = append(actions, b.moveTo(to))
	}
	actions = append(actions, object{"type": "pointerUp", "button": 0})
	b.perform(object{"type": "pointer", "id": pointer, "parameters": object{"pointerType": pointer}, "actions": actions})
}

func (b *tab) click(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.drag("mouse", selector, selector)
	}
}

// press types keys, with a modifier held if one is given.
func (b *tab) press(keys string, held ...string) {
	b.t.Helper()
	var actions []object
	for _, key := range held {
		actions = append(actions, object{"type": "keyDown", "value": key})
	}
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	for _, key := range held {
		actions = append(actions, object{"type": "keyUp", "value": key})
	}
	b.perform(object{"type": "key", "id": "keyboard", "actions": actions})
}

func (b *tab) perform(source object) {
	b.t.Helper()
	b.call("input.performActions", object{"actions": []object{source}}, nil)
}

func (b *tab) focus(selector string) {
	b.t.Helper()
	evaluate[bool](b, `document.querySelector(%q).focus()`, selector)
}

// checkWidths checks that the page fits a phone and a desktop.
func (b *tab) checkWidths() {
	b.t.Helper()
	for _, width := range []int{phoneWidth, desktopWidth} {
		b.resize(width, windowHeight)
		if got := evaluate[int](b, "document.documentElement.scrollWidth"); got > width {
			b.t.Errorf("the page is %d pixels wide in a window of %d", got, width)
		}
		b.screenshot(fmt.Sprint(width), object{"origin": "document"})
	}
}

// screenshot keeps a picture, if the test runs with -artifacts.
func (b *tab) screenshot(name string, params object) {
	b.t.Helper()
	if flag.Lookup("test.artifacts").Value.String() != "true" {
		return
	}
	var picture struct{ Data []byte }
	b.call("browsingContext.captureScreenshot", params, &picture)
	if err := os.WriteFile(filepath.Join(b.t.ArtifactDir(), name+".png"), picture.Data, 0o666); err != nil {
		b.t.Fatal(err)
	}
}
