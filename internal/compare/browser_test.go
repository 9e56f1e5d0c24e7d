package compare

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A browser is a tab of headless Chromium. Any exception in a page, and any request
// that it makes, fails the test.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func findChromium(t *testing.T) string {
	if testing.Short() {
		t.Skip("skipping the browser under -short")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("skipping the browser: chromium is not on PATH")
	return ""
}

func startBrowser(t *testing.T) *browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to start as root without it
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	var mu sync.Mutex
	var faults []string
	err := chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, event.ExceptionDetails.Exception.Description)
		case *network.EventRequestWillBeSent:
			if address := event.Request.URL; !strings.HasSuffix(address, "/page.html") && !strings.HasPrefix(address, "data:") {
				faults = append(faults, "a request for "+address)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		for _, fault := range faults {
			t.Error("in the page:", fault)
		}
	})
	return &browser{t, ctx}
}

func (b *browser) in(t *testing.T) *browser { return &browser{t, b.ctx} }

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func runIn[T any](b *browser, action chromedp.Action[T]) T {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func evaluate[T any](b *browser, format string, args ...any) T {
	b.t.Helper()
	return runIn(b, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
}

func (b *browser) open(r *Report) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "page.html")
	if err := os.WriteFile(path, pageOf(b.t, r), 0o666); err != nil {
		b.t.Fatal(err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	b.do(chromedp.EmulateViewport(desktopWidth, 900), chromedp.Navigate(address.String()))
	runIn(b, chromedp.Poll[bool](`document.body.classList.contains("ready")`))
}

const desktopWidth, phoneWidth = 1000, 320

// texts returns a property of each element that a selector matches.
func (b *browser) texts(selector, property string) []string {
	b.t.Helper()
	return evaluate[[]string](b, `[...document.querySelectorAll(%q)].map((e) => e.%s)`, selector, property)
}

func (b *browser) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// checkWidths checks that the page fits a desktop and a phone. With -artifacts it
// leaves a screenshot of each.
func (b *browser) checkWidths() {
	b.t.Helper()
	for _, width := range []int64{phoneWidth, desktopWidth} {
		b.do(chromedp.EmulateViewport(width, 900))
		if got := evaluate[int64](b, "document.documentElement.scrollWidth"); got > width {
			b.t.Errorf("the page is %d pixels wide in a window of %d", got, width)
		}
		path := filepath.Join(b.t.ArtifactDir(), fmt.Sprintf("%d.png", width))
		if err := os.WriteFile(path, runIn(b, chromedp.FullScreenshot(100)), 0o666); err != nil {
			b.t.Fatal(err)
		}
	}
}
