package feed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"medya/internal/words"
)

type jsonHead struct {
	version, title, home, self string
	hubs                       []struct{ Type, URL string }
}

// jsonItem names only what is kept, so that a fault in any other member costs nothing.
type jsonItem struct {
	ID          jsonText `json:"id"`
	Title       jsonText `json:"title"`
	Summary     jsonText `json:"summary"`
	Text        jsonText `json:"content_text"`
	HTML        jsonText `json:"content_html"`
	URL         jsonText `json:"url"`
	ExternalURL jsonText `json:"external_url"`
	Image       jsonText `json:"image"`
	BannerImage jsonText `json:"banner_image"`
	Published   jsonText `json:"date_published"`
	Modified    jsonText `json:"date_modified"`
}

// jsonText is a string or a number. Anything else, such as PHP's false for "no image", counts as absent.
type jsonText string

func (t *jsonText) UnmarshalJSON(value []byte) error {
	if value[0] == '"' {
		return json.Unmarshal(value, (*string)(t))
	} else if '0' <= value[0] && value[0] <= '9' {
		*t = jsonText(value)
	}
	return nil
}

func (item jsonItem) entry(position int) entry {
	e := entry{
		position: position, id: string(item.ID), title: string(item.Title), summary: string(item.Summary),
		links:     []string{string(item.URL), string(item.ExternalURL)},
		images:    []string{string(item.Image), string(item.BannerImage)},
		published: []string{string(item.Published), string(item.Modified)},
		updated:   string(item.Modified),
		content:   string(cmp.Or(item.HTML, item.Text)),
	}
	if isWebAddress(e.id) {
		e.links = append(e.links, e.id)
	}
	return e
}

var errItemsNotList = words.Errorf(`the JSON's "items" is not a list`)

// readJSON walks the document member by member, so that a cut-off file or one bad item costs no other.
func (r *reader) readJSON(text []byte) error {
	var head jsonHead
	members := map[string]*string{"version": &head.version, "title": &head.title, "home_page_url": &head.home, "feed_url": &head.self}
	decoder := json.NewDecoder(bytes.NewReader(text))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var key json.Token
		key, err = decoder.Token()
		if err != nil {
			break
		}
		name, _ := key.(string)
		if name == "items" {
			r.describe(head.title, head.home, "", "")
			err = r.readJSONItems(decoder)
			continue
		}
		var value json.RawMessage
		err = decoder.Decode(&value)
		// A member of the wrong type counts as absent.
		if member := members[name]; member != nil {
			_ = json.Unmarshal(value, member)
		} else if name == "hubs" {
			_ = json.Unmarshal(value, &head.hubs)
		}
	}
	switch {
	case errors.Is(err, errTooManyItems), errors.Is(err, errItemsNotList):
		return err
	case err != nil && len(r.doc.Items) == 0:
		return words.Errorf("the JSON is damaged or nested too deeply before its first item ends")
	case err != nil:
		r.doc.Partial = true
		r.warnings.add(0, words.New("the file is cut off or damaged after item %d", len(r.doc.Items)))
	case !strings.Contains(head.version, "jsonfeed.org"):
		return errOtherJSON
	}
	var hub string
	for _, named := range head.hubs {
		if strings.EqualFold(named.Type, "WebSub") {
			hub = cmp.Or(hub, named.URL)
		}
	}
	r.describe(head.title, head.home, hub, head.self)
	return nil
}

func (r *reader) readJSONItems(decoder *json.Decoder) error {
	if opening, err := decoder.Token(); err != nil || opening == nil {
		return err
	} else if opening != json.Delim('[') {
		return errItemsNotList
	}
	for position := 1; decoder.More(); position++ {
		if position > MaxItems {
			return errTooManyItems
		}
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return err
		}
		var item jsonItem
		if err := json.Unmarshal(raw, &item); err != nil {
			r.doc.Partial = true
			r.warnings.add(position, words.New("too damaged to read, and skipped"))
			continue
		}
		r.add(item.entry(position))
	}
	_, err := decoder.Token()
	return err
}
