package feed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	jsonfeed "github.com/mmcdole/gofeed/json"
)

type jsonHead struct {
	version, title, home, self string
	hubs                       []struct{ Type, URL string }
}

// readJSON walks the document member by member, so that a cut-off file or one bad item costs no other.
func (r *reader) readJSON(text []byte) error {
	var head jsonHead
	members := map[string]*string{"version": &head.version, "title": &head.title, "home_page_url": &head.home, "feed_url": &head.self}
	decoder := json.NewDecoder(bytes.NewReader(text))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var key json.Token
		if key, err = decoder.Token(); err != nil {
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
	case errors.Is(err, errTooManyItems):
		return err
	case err != nil && len(r.doc.Items) == 0:
		return errors.New("the JSON is damaged or nested too deeply before its first item ends")
	case err != nil:
		r.doc.Partial = true
		r.warnings.add(0, fmt.Sprintf("the file is cut off or damaged after item %d", len(r.doc.Items)))
	case !strings.Contains(head.version, "jsonfeed.org"):
		return fmt.Errorf("%w: it is JSON without a jsonfeed.org version", ErrNotFeed)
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
	}
	for position := 1; decoder.More(); position++ {
		if position > MaxItems {
			return errTooManyItems
		}
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return err
		}
		var item jsonfeed.Item
		if err := json.Unmarshal(raw, &item); err != nil {
			r.doc.Partial = true
			r.warnings.add(position, "too damaged to read, and skipped")
			continue
		}
		e := entry{
			position: position, id: item.ID, title: item.Title, summary: item.Summary,
			links: []string{item.URL, item.ExternalURL}, images: []string{item.Image, item.BannerImage},
			published: []string{item.DatePublished, item.DateModified}, updated: item.DateModified,
		}
		if isWebAddress(item.ID) {
			e.links = append(e.links, item.ID)
		}
		r.add(e)
	}
	_, err := decoder.Token()
	return err
}
