//go:build !race

// The browser's tests give the race detector nothing to watch, and their imports
// would take long to compile for it.

package compare

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

var browserName = flag.String("browser", "", "test the page in chromium or firefox, and fail if it is missing (default: chromium, if present)")

// An object is a JSON object of the protocol.
type object = map[string]any

// A session is a headless browser, driven by WebDriver BiDi, which Chromium and
// Firefox both speak.
type session struct {
	ctx    context.Context
	conn   *websocket.Conn
	lastID int
	faults []string // the pages' errors, and their requests for anything but a page
}

// startSession starts the browser that -browser names, with no way to the network.
func startSession(t *testing.T) *session {
	if testing.Short() {
		t.Skip("skipping the browser under -short")
	}
	start, ok := map[string]func(*testing.T) (string, object){"": startChromium, "chromium": startChromium, "firefox": startFirefox}[*browserName]
	if !ok {
		t.Fatalf("-browser is %q, want chromium or firefox", *browserName)
	}
	port, capabilities := start(t)
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute)
	t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, "ws://127.0.0.1:"+port+"/session", nil)
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	s := &session{ctx: ctx, conn: conn}
	t.Cleanup(func() {
		_ = s.call("session.end", object{}, nil) // the browser may hang up before it answers
		_ = conn.CloseNow()
	})
	if err := s.call("session.new", object{"capabilities": object{"alwaysMatch": capabilities}}, nil); err != nil {
		t.Fatal(err)
	}
	return s
}

func startChromium(t *testing.T) (port string, capabilities object) {
	binary := findProgram(t, "chromium", "chromium-browser", "google-chrome")
	args := []string{
		"--headless", "--disable-gpu", "--no-first-run", "--disable-quic", "--disable-sync",
		"--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root without it
	}
	port = startServer(t, `successfully on port (\d+)`, findProgram(t, "chromedriver"), "--port=0")
	return port, object{"goog:chromeOptions": object{"binary": binary, "args": args}}
}

const firefoxSettings = `
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
`

func startFirefox(t *testing.T) (port string, capabilities object) {
	binary, profile := findProgram(t, "firefox", "firefox-esr"), t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o666); err != nil {
		t.Fatal(err)
	}
	return startServer(t, `BiDi listening on ws://[^:]+:(\d+)`, binary,
		"--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"), object{}
}

func findProgram(t *testing.T, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if *browserName != "" {
		t.Fatalf("%s is not on PATH", names[0])
	}
	t.Skipf("skipping the browser: %s is not on PATH", names[0])
	return ""
}

// startServer runs a program until the test ends, and returns the port that it announces.
func startServer(t *testing.T, announcement, program string, args ...string) (port string) {
	cmd := exec.Command(program, args...)
	output, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
	})
	pattern := regexp.MustCompile(announcement)
	var said strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if match := pattern.FindStringSubmatch(lines.Text()); match != nil {
			go io.Copy(io.Discard, output)
			return match[1]
		}
		fmt.Fprintln(&said, lines.Text())
	}
	t.Fatalf("%s ended without a port:\n%s", program, &said)
	return ""
}

// call sends a command and decodes its result, noting the events that come first.
func (s *session) call(method string, params object, result any) error {
	s.lastID++
	if err := wsjson.Write(s.ctx, s.conn, object{"id": s.lastID, "method": method, "params": params}); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	for {
		var message struct {
			Type, Message string
			Result        json.RawMessage
			Params        struct {
				Level, Text string
				Request     struct{ URL string }
			}
		}
		if err := wsjson.Read(s.ctx, s.conn, &message); err != nil {
			return fmt.Errorf("%s: %w", method, err)
		}
		switch event := message.Params; {
		case message.Type == "error":
			return fmt.Errorf("%s: %s", method, message.Message)
		case message.Type == "success" && result == nil:
			return nil
		case message.Type == "success":
			return json.Unmarshal(message.Result, result)
		case event.Level == "error":
			s.faults = append(s.faults, event.Text)
		case !ownRequest.MatchString(event.Request.URL):
			s.faults = append(s.faults, "a request for "+event.Request.URL)
		}
	}
}

var ownRequest = regexp.MustCompile(`^$|^data:|^file:.*/page\.html(#|$)`)
