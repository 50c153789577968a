package turkish

import "strings"

// The lists hold what spelling cannot predict. The first four are closed classes, as any grammar gives them.
var (
	// dropsVowel lose their last vowel before a suffix that begins with one: şehir, şehri.
	dropsVowel = set(`ağız akıl akit alın asır azil azim bağır bahis beyin boyun böğür burun cisim cürüm defin devir ecir emir
		fecir fesih fetih fikir gasıp geniz göğüs gönül hacim haciz hapis hasım hışım hüküm hüzün ilim isim izin kabir kadir kahır
		karın kasıt kavim kayıp kayıt kesir keşif kısım koyun küfür lütuf metin meyil misil mühür nabız nakil nakış nakit nefis
		nehir nesil nesir nutuk oğul omuz ömür özür rehin resim ritim sabır seyir sihir şahıs şehir şekil şükür tavır ufuk umur
		uyuk vakıf vakit vasıf vecih zehir zihin zikir zulüm`)
	// doubles repeat their last consonant before a vowel: zam, zammı.
	doubles = set(`af cet hac had hak hat haz his hür rab ret sır şer şık tıp üs zam zan zıt`)
	// softens lists the one-syllable words whose last consonant softens before a vowel: cep, cebi. Longer
	// words may always soften.
	softens = set(`art bent blog borç burç but cenk cep cet cilt çok darp denk dert dinç dip dört fert garp genç gök grup güç harç harp
		hınç kalp kap kurt öç renk ret sarp taç tat tıp tunç uç vinç yok yurt zıt`)
	// takesFront have a back vowel but take front suffixes: harf, harfi. So may longer words in -l, -aat, -hat and -kat.
	takesFront = set(`alp gol hal harf harp idrak imsak infilak iştirak istimlak kalp rol santra vals yar emlak helak golf`)

	// frozen are inflections that have become adverbs, postpositions, or commoner words of another meaning.
	// They match only themselves, with -ki and the like.
	frozen = setOfWords(`altında altından adeta aslında ayrıca bence birden birlikte boyunca çoğunlukla derken dolayısıyla elbette
		genellikle gerçekten gereğince gibi hakkında halinde hatta hele hızla için kesinlikle nedeniyle öncelikle örneğin özellikle
		sayesinde sebebiyle sırasında sonunda süresince uyarınca tarafından üzere üzerinde üzerine yakında yalnız yeniden yerine yine yoksa yüzde yüzünden zaten
		binlerce onlarca yüzlerce
		biri bile bunu dahi daha diye göre hala kere kimi kimse niye oysa öyle sana şimdi yani yeni yarın oyun koyun boyun sorun
		altı yedi kırk geri ileri beri orta ara tüm hemen ana karşı kara sarı mali adli dini resmi milli`)
	// lookAlikes are common nouns that seem to be a shorter noun with a suffix. Their own inflections are theirs too.
	lookAlikes = setOfWords(`akım alım altın anlam aşama bakım basım bilim birim boya bölüm çözüm deniz dizi doğum dönem durum düşünce düzine eğitim
		gelin görüntü hata kadın kalem kanun kapı karın karınca kasa kasım kaza kazan kesim kısım kişi koca konu konum kurum kuzey masa neden
		oda onur ordu ortam ölüm parti salı satım sayım seçim sene sıra sistem sorum süre sürüm şişe takım tanım tarım toplum tutum
		uyum üretim verim yapım yara yarım yatırım yayın yazı yazım yorum yönetim`)

	// ownWords are adjectives and districts that seem to be a name with -li or a plural.
	ownWords = set(`akıllı atlı bağlı ballı başarılı belli canlı değerli denizli dertli güçlü güvenli haklı hızlı kanlı kararlı karlı kutlu
		mutlu nazlı onurlu osmanlı özlü renkli saygılı sevgili sevimli şanlı şanslı şekerli tatlı umutlu ünlü yaşlı yerli yıldızlı zorlu
		bağcılar efeler erenler esenler etiler pursaklar şehzadeler toroslar`)
	// peoples have a plural that is still the same name.
	peoples = set(`acem afgan alevi alman arap arnavut azeri boşnak bulgar çeçen çek çerkes çerkez ermeni fars fin fransız gürcü hırvat hıristiyan
		hristiyan hint ingiliz ispanyol italyan japon katolik kazak kırgız kürt laz leh macar moğol musevi müslüman özbek roman romen rum rus sırp
		slav sloven sünni süryani şii tatar türk türkmen uygur yahudi yunan`)
)

// set is keyed by ASCII look-alikes, so that loose terms find their entries too.
func set(words string) map[Key]bool {
	keys := map[Key]bool{}
	for key := range setOfWords(words) {
		keys[key] = true
	}
	return keys
}

func setOfWords(words string) map[Key][]rune {
	keys := map[Key][]rune{}
	for word := range strings.FieldsSeq(words) {
		keys[keyOf([]rune(word))] = []rune(word)
	}
	return keys
}
