package chats

import (
	"encoding/json"
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
)

// teams answers with success even where the flow would fail afterwards.
func (s *Server) teams(r *http.Request, body []byte) (int, string) {
	var posted struct {
		Type        string
		Attachments []struct {
			ContentType string
			Content     struct {
				Type, Version string
				Body          []struct {
					Type    string
					Inlines []struct {
						Text         string
						SelectAction struct{ URL string }
					}
				}
			}
		}
	}
	m, fault := Message{Chat: r.PathValue("chat")}, ""
	if json.Unmarshal(body, &posted) != nil || posted.Type != "message" || len(posted.Attachments) != 1 || len(body) > 28_000 ||
		posted.Attachments[0].ContentType != "application/vnd.microsoft.card.adaptive" || posted.Attachments[0].Content.Version != "1.4" {
		s.take(m, 0, "no card of at most 28 KB")
		return http.StatusAccepted, ""
	}
	for _, block := range posted.Attachments[0].Content.Body {
		for _, run := range block.Inlines {
			if m.Text += strings.ReplaceAll(run.Text, "\u200b", "") + "\n"; strings.Contains(run.Text, "{{") {
				fault = "a function in a text"
			}
			if run.SelectAction.URL != "" {
				m.Links = append(m.Links, run.SelectAction.URL)
			}
		}
	}
	if status := s.take(m, 5*time.Minute/25, fault); status != http.StatusOK && status != http.StatusBadRequest {
		return status, ""
	}
	return http.StatusAccepted, ""
}

var (
	escapedMark = regexp.MustCompile(`\\(\W|_)`)
	bareMark    = regexp.MustCompile("[*_~`|<\\[]")
)

func (s *Server) discord(r *http.Request, body []byte) (int, string) {
	var posted struct {
		Embeds   []struct{ Title, URL, Description string }
		Mentions struct{ Parse []string } `json:"allowed_mentions"`
	}
	m, fault, letters := Message{Chat: r.PathValue("chat")}, "", 0
	if json.Unmarshal(body, &posted) != nil || len(posted.Embeds) == 0 || len(posted.Embeds) > 10 || posted.Mentions.Parse == nil {
		fault = "not 1 to 10 embeds without mentions"
	}
	for _, embed := range posted.Embeds {
		if letters += lengthOf(embed.Title + embed.Description); letters > 6000 || lengthOf(embed.Title) > 256 || lengthOf(embed.Description) > 4096 {
			fault = "too long"
		} else if bareMark.MatchString(escapedMark.ReplaceAllString(embed.Title, "")) {
			fault = "Markdown in a title"
		}
		if m.Text += escapedMark.ReplaceAllString(embed.Title+"\n"+embed.Description+"\n", "$1"); embed.URL != "" {
			m.Links = append(m.Links, embed.URL)
		}
	}
	return s.take(m, time.Minute/30, fault), `{"retry_after": 1.5}`
}

var telegramTag = regexp.MustCompile(`<a href="([^"<>]*)">|</a>|</?b>`)

func (s *Server) sendMessage(_ *http.Request, body []byte) (int, string) {
	var posted struct {
		Chat string `json:"chat_id"`
		Text string
	}
	_ = json.Unmarshal(body, &posted) // an empty text is refused
	switch posted.Chat {
	case "-1":
		return http.StatusBadRequest, `{"ok": false, "description": "Bad Request: group chat was upgraded", "parameters": {"migrate_to_chat_id": -100}}`
	case "403":
		return http.StatusForbidden, `{"ok": false, "description": "Forbidden: bot was blocked by the user"}`
	}
	bare, tags := telegramTag.ReplaceAllString(posted.Text, ""), telegramTag.FindAllStringSubmatch(posted.Text, -1)
	m, fault := Message{Chat: posted.Chat, Text: html.UnescapeString(bare)}, ""
	if bare == "" || strings.ContainsAny(bare, "<>") || lengthOf(m.Text) > 4096 || len(tags) > 2*100 {
		fault = "not up to 4,096 characters of HTML with 100 entities"
	}
	for _, tag := range tags {
		if tag[1] != "" {
			m.Links = append(m.Links, html.UnescapeString(tag[1]))
		}
	}
	if status := s.take(m, time.Minute/20, fault); status != http.StatusOK {
		return status, `{"ok": false, "parameters": {"retry_after": 2}}`
	}
	return http.StatusOK, `{"ok": true, "result": {}}`
}

func (s *Server) getUpdates(_ *http.Request, body []byte) (int, string) {
	var asked struct{ Offset int }
	_ = json.Unmarshal(body, &asked) // it may have none
	for i := range min(asked.Offset-1, len(s.updates)) {
		s.updates[i] = ""
	}
	left := slices.DeleteFunc(slices.Clone(s.updates), func(update string) bool { return update == "" })
	return http.StatusOK, `{"ok": true, "result": [` + strings.Join(left, ",") + "]}"
}
