<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:mi="http://schemas.ingestion.microsoft.com/common/"
     xmlns:media="http://search.yahoo.com/mrss/" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
  <title>Körfez Postası</title>
  <link>https://korfez.example/</link>
  <item>
    <guid isPermaLink="false">k-1</guid>
    <title>Limana yeni iskele</title>
    <link>https://korfez.example/iskele</link>
    <content:encoded>İskele yaza yetişecek.</content:encoded>
    <media:content url="https://korfez.example/iskele.jpg" type="image/jpeg"/>
    <media:content url="https://korfez.example/iskele.mp4" type="video/mp4"/>
    <pubDate>Mon, 16 Mar 2026 09:30:00 +0300</pubDate>
    <dcterms:modified>2026-03-16T10:00:00+03:00</dcterms:modified>
    <dcterms:valid>2027-01-01T00:00:00Z</dcterms:valid>
  </item>
  <item>
    <guid isPermaLink="false">k-2</guid>
    <title>Vapur seferleri artıyor</title>
    <link>https://korfez.example/vapur</link>
    <pubDate>Mon, 16 Mar 2026 08:30:00 +0300</pubDate>
  </item>
</channel>
</rss>
