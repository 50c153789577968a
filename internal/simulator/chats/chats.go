// Package chats stands in for Teams, Discord and Telegram on loopback. It refuses what their documentation says that they refuse.
package chats

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf16"
)

// Message is one that a service has accepted.
type Message struct {
	// Chat is the last part of a webhook's address, or Telegram's number.
	Chat string
	// Text is what a person would see, and Links where it leads.
	Text  string
	Links []string
}

// Server takes /teams/CHAT, /discord/CHAT and Telegram's /botTOKEN/METHOD. The chat "gone" has been deleted, and Telegram's -1 has become -100.
type Server struct {
	*httptest.Server

	mu       sync.Mutex
	accepted []Message
	// faults are the limits that a sender has broken.
	faults []string
	last   map[string]time.Time
	// busy has the chats that are told to wait, and how often they were.
	busy    map[string]int
	isBusy  bool
	updates []string
}

// Token and BotName are those of the only bot.
const Token, BotName = "123456:gizli-anahtar", "deneme_bot"

// Start serves until Close.
func Start() *Server {
	s, mux := &Server{last: map[string]time.Time{}, busy: map[string]int{}}, http.NewServeMux()
	for pattern, serve := range map[string]func(*http.Request, []byte) (int, string){
		"POST /teams/{chat}": s.teams, "POST /discord/{chat}": s.discord, "POST /{bot}/sendMessage": s.sendMessage,
		"POST /{bot}/getUpdates": s.getUpdates, "POST /{bot}/getMe": func(*http.Request, []byte) (int, string) {
			return http.StatusOK, `{"ok": true, "result": {"username": "` + BotName + `"}}`
		},
	} {
		mux.HandleFunc(strings.Replace(pattern, "{bot}", "bot"+Token, 1), func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body) // what is cut off is not valid
			s.mu.Lock()
			defer s.mu.Unlock()
			status, answer := serve(r, body)
			w.WriteHeader(status)
			_, _ = io.WriteString(w, answer)
		})
	}
	s.Server = httptest.NewServer(mux)
	return s
}

// Accepted gives a chat's messages, and every fault so far.
func (s *Server) Accepted(chat string) (messages []Message, faults []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.accepted), func(m Message) bool { return m.Chat != chat }), slices.Clone(s.faults)
}

// SetBusy has every message answered with 429, and gives the number of chats that have had that answer.
func (s *Server) SetBusy(isBusy bool) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isBusy = isBusy
	return len(s.busy)
}

// Type is a message to the bot.
func (s *Server) Type(chat int64, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.updates = append(s.updates, fmt.Sprintf(`{"update_id": %d, "message": {"text": %q, "chat": {"id": %d}}}`, len(s.updates)+1, text, chat))
}

// take gives the status for a message. fault is empty if it is well made.
func (s *Server) take(m Message, gap time.Duration, fault string) int {
	if fault == "" && time.Since(s.last[m.Chat]) < gap {
		fault = "too soon"
	}
	switch {
	case fault != "":
		s.faults = append(s.faults, m.Chat+": "+fault)
		return http.StatusBadRequest
	case m.Chat == "gone":
		return http.StatusNotFound
	case s.isBusy:
		s.busy[m.Chat]++
		return http.StatusTooManyRequests
	}
	s.accepted, s.last[m.Chat] = append(s.accepted, m), time.Now()
	return http.StatusOK
}

func lengthOf(text string) int { return len(utf16.Encode([]rune(text))) }
