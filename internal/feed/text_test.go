package feed

import (
	"strings"
	"testing"
)

func TestTitlesArePlainText(t *testing.T) {
	for written, want := range map[string]string{
		"<![CDATA[ CHP&#8217;li \n vekil ]]>":     "CHP’li vekil",
		"CHP&#146;li":                             "CHP’li",
		"&amp;quot;Evet&amp;quot; dedi":           `"Evet" dedi`,
		"&lt;b&gt;İz&lt;/b&gt;mir&lt;br&gt;Konak": "İzmir Konak",
		"&lt;Dune&gt; vizyonda":                   "<Dune> vizyonda",
		"enflasyon &lt;%10, faiz &gt;%40":         "enflasyon <%10, faiz >%40",
		"Ar&amp;Ge &amp;copy=2":                   "Ar&Ge &copy=2",
		"I\u0307zmir'de s\u0327enlik":             "İzmir'de şenlik",
		"Cum\u00adhu\u200briyet&nbsp;Bayramı":     "Cumhuriyet Bayramı",
	} {
		if got := onlyItem(t, rssOf(rssItem(written))).Title; got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}

func TestSummaries(t *testing.T) {
	tests := map[string]struct{ description, want string }{
		"blocks are apart":         {"<p>Bir</p><p>İki</p>", "Bir İki"},
		"scripts are no text":      {"<style>p{}</style>Bir<script>x()</script><!-- not -->", "Bir"},
		"tags escaped twice":       {"&lt;p&gt;Bir&lt;/p&gt;", "Bir"},
		"a tag cut in half":        {`Bir <a href="https://gaz`, "Bir"},
		"500 characters stay":      {strings.Repeat("ğ", 498) + " ş", strings.Repeat("ğ", 498) + " ş"},
		"more are cut at a word":   {strings.Repeat("ğ", 498) + " şş", strings.Repeat("ğ", 498)},
		"a word that ends at 500":  {"ş " + strings.Repeat("ğ", 498) + " ş", "ş " + strings.Repeat("ğ", 498)},
		"one long word is cut too": {strings.Repeat("ğ", 30_000), strings.Repeat("ğ", 500)},
	}
	for name, tt := range tests {
		if got := onlyItem(t, rssOf("<item><description><![CDATA["+tt.description+"]]></description></item>")).Summary; got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}
