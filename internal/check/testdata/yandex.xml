<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:yandex="http://haber.yandex.com.tr">
<channel>
  <title>Körfez Postası</title>
  <link>https://korfez.example/</link>
  <description>Körfezden günlük haberler.</description>
  <image><url>https://korfez.example/logo.png</url><title>Körfez Postası</title><link>https://korfez.example</link></image>
  <item>
    <title>Limana yeni iskele</title>
    <link>https://korfez.example/iskele</link>
    <pdalink>https://m.korfez.example/iskele</pdalink>
    <description>Çalışmalar başladı.</description>
    <author>Ayşe Yılmaz</author>
    <category>Kent</category>
    <enclosure url="https://korfez.example/foto/iskele.jpg?w=600&amp;h=400" type="image/jpeg"/>
    <enclosure url="https://korfez.example/video/iskele.mp4" type="video/mp4"/>
    <pubDate>Mon, 16 Mar 2026 09:30:00 +0300</pubDate>
    <yandex:genre>message</yandex:genre>
    <yandex:full-text>İskele yaza yetişecek.</yandex:full-text>
    <yandex:related><link url="https://korfez.example/liman">Limanın tarihi</link></yandex:related>
  </item>
  <item>
    <title>Vapur seferleri artıyor</title>
    <link>https://korfez.example/vapur</link>
    <pubDate>Mon, 16 Mar 2026 08:30:00 +0300</pubDate>
    <yandex:full-text><![CDATA[<p>Sabah & akşam "ek" sefer konuyor.</p>]]></yandex:full-text>
  </item>
</channel>
</rss>
