package concern

const (
	results = "kar/karı*/karlılı*/kazanc*/kazançlar*/gelir*/ciro*/satış*/hisse*/değeri*/üretim*/ihracat*/teslimat*/sipariş*/payı*/yolcu"
	falls   = "düştü*/düşüş*/düşük/düşüyor/düşecek/düşer*/geril*/azal*/erid*/eriyor/çakıl*/daral*/kayb*/kayıp/çöktü*/çöküş*/dibe/altında"
	works   = "fabrika*/tesis*/mağaza*/şube*/üretim*/faaliyet*/ofis*/santral*/madeni*/rafineri*"
	service = "sefer*/uçuş*/hizmet*/satış*/teslimat*/sevkiyat*"
)

var troubleWords = []struct {
	kind    Kind
	phrases phraseList
}{
	{Accident, phrases(`kaza/kazası*/kazada*/kazaya/kazayla/kazanın/kazalar*, yangın*, patlama/patlaması*/patlamada*, göçük*, facia*, zehirlen*,
		yaralan*, yaralı*,
		hayatını/yaşamını kaybet*/yitir*, öldü/ölü/ölüm/ölümü*/ölümlü, can verdi*/kaybı, raydan çık*, pistten çık*, acil/zorunlu/sert iniş*,
		uçağı/helikopteri … düştü*,
		çarpıştı*, alev aldı*/alev, sızıntı*, türbülans*, mahsur kal*, tahliye edil*, silahlı/bombalı saldırı*, saldırıya uğra*, soygun*, bomba ihbar*`)},
	{Breach, phrases(`siber saldırı*, hack*, veri*/bilgi* … sızdı*/çalındı*/ihlal*/sızıntı*, güvenlik açı*/zafiyet*, fidye*, korsan* … saldır*`)},
	{
		Recall, phrases(`geri çağır*/çağrı*, toplatıl*/toplatma/toplatıyor/toplattı*, piyasadan/raflardan çek*/kaldır*, ` +
			`tağşiş*, üretim hatası*, kusurlu, hatalı ürün*/parça*`),
	},
	{Legal, phrases(`dava/davası*/davada*/davayı/davalık/davanın/davaya/davalar*, soruşturma*, ceza/cezası*/cezaya/cezayı/cezalar*/cezalandır*,
		gözaltı*, tutukl*,
		iddianame*, yolsuzlu*, rüşvet*, usulsüz*, dolandır*, zimmet*, kayyum*/kayyım*, suçla*, suç duyuru*/örgüt*, tazminat*, mahkum*, mahkemelik, ihlal*,
		haciz*/hacz*,
		el koy*/kon*, yaptırım*, yasak/yasağı/yasaklandı*, men edil*/cezası, mühürlen*, lisans*/ruhsat*/izni*/izin* … iptal*, inceleme başlat*, mercek altın*,
		manipülasyon*, kaçakçılı*, vergi kaçır*, kara para, sahte*, vurgun*, kartel*, tedbir karar*, operasyon* … şüpheli*, yönelik … operasyon*, baskın/baskını,
		şebeke*/çete*, hapis*/hapsi*, erişim* engel*`)},
	{Labour, phrases(`grev*, lokavt*, iş bırak*/yavaşlat*, işten çıkar*/at*, işçi*/çalışan*/personel*/eleman* çıkar*/kıyım*, işine/işlerine son,
		istihdam* … azalt*,
		çalışan*/personel*/işgücü* … azalt*, iş gücü* … azalt*, küçülme*/küçülüyor/küçülecek, ücretsiz iz*, maaş*/ücretler* … ödenme*/alama*/ödeyeme*, mobbing*,
		direniş*, işsiz kal*`)},
	{Protest, phrases(`protesto*, boykot*, eylem/eylemi/eylemde/eylemler*, isyan*, ayaklan*, imza kampanya*, istifa* çağ*, siyah çelenk`)},
	{Outage, phrases(`kesinti/kesintisi*/kesintiler*/kesintiye/kesintinin, arıza*, çöktü*, aksa/aksadı*/aksama*/aksaklı*, erişim* sorun*/problem*, erişilem*,
		` + service + ` … iptal*/durdur*/durdu/ertele*/askıya/yapılam*, rötar*, saat*/dakika* gecik*, sular/elektrik*/internet*/gaz* kesil*, teknik sorun*`)},
	{Money, phrases(`zarar/zararı*/zararla/zararda/zarara, ` + results + ` … ` + falls + `, iflas*, konkordato*, temerrü*, battı*/batıyor/batık, kriz*,
		darboğaz*,
		not*/görünüm* … indir*/düşür*/kır*/negatif*, beklenti* altında/karşılama*/karşılayama*, değer kayb*, borç* … ödeyem*/batağ*, kan kayb*, ağır/büyük darbe,
		` + works + ` … kapat*/kapan*/durdur*/durdu/ara, kepenk*, pazar*/piyasa* çekil*, zor günler*/durumda, sert düş*`)},
	{Prices, phrases(`zam/zammı*/zamlı/zamlar*/zamland*/zamla, fiyat*/ücret*/tarife* … artır*/yükselt*, fiyat artış*, fahiş`)},
	{Reputation, phrases(`skandal*, rezalet*, tepki/tepkisi*/tepkiler*, özür*, şikayet*, mağdur*, eleştir*, istifa*, görevden alın*/uzaklaştır*, taciz*, ırkçı*,
		ayrımcılı*, sansür*, hayal kırıklı*, fiyasko*, kötü haber, ihmal*, torpil*, israf*, gerginli*`)},
}

// falseFriends have a word of trouble, and mean none.
var falseFriends = phrases(`eylem plan*, şikayet* … azal*, kriz* yönetim*/masa*, yangın* söndürme/tatbikat*/eğitim*/güvenli*/sigorta*, kaza* sigorta*,
	kar zarar, kıdem/ihbar tazminat*, ceza saha*/alan*, ölüm*/ölümü* yıl*, istifade*, zam yapma*/yok, maaş*/çalışan*/işçi*/personel*/emekli* … zam*,
	faiz* … düş*/geril*/indir*, enflasyon* … düş*/geril*, zarar* … azal*/geril*/düş*, satışa/satışta, gelir* vergi*, kesinti* olma*/yaşanma*,
	yardım* operasyon*, endeks*/borsa/altın*/dolar*/euro* … kayb*/geril*/düş*`)

// relief says that a trouble is over, is averted, or never was.
var relief = phrases(`beraat*, takipsizlik*, aklandı*, lehine, ceza*/yasak*/yasağı*/tedbir*/yaptırım*/kayyum* … kaldırıl*/kalktı*, ceza* … iptal*,
	ceza* … gerek olma*, dava*/talebi* … reddedil*/reddet*/düştü*, grev*/kesinti*/kriz*/eylem* … bitti*/sona/kaldır*/çözüldü*/aşıldı*, arıza* … gideril*,
	zarardan kara, kara geçti*/döndü*, iflastan kurtul*/döndü*, konkordatodan çık*, tatbikat*, farkındalık*, önlemek/önlenmesi*/önleyen/önleyecek,
		karşı … eğitim*/sigorta*/koru*`)

// goodNews in a headline outweighs a word of trouble in the summary.
var goodNews = phrases(`kar/karı*/gelir*/ciro*/satış*/ihracat* … artır*/arttı*/yükseldi*/katla*, kar açıkla*/etti*/elde, ödül*, rekor kır*, indirim*,
		kampanya*,
	sponsor*, yatırım/yatırımı, işbirliği*, iş birliği*, imzala*, bağış*, kutla*, büyüdü*, şampiyon oldu, not* … yükselt*/artır*, hizmete gir*/açıl*`)
