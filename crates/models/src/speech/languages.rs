//! The languages that Whisper was trained on, under its codes for them.

use super::error::{ModelError, Result};

const LANGUAGES: &str = "af Afrikaans,sq Albanian,am Amharic,ar Arabic,hy Armenian,as Assamese,az Azerbaijani,\
    ba Bashkir,eu Basque,be Belarusian,bn Bengali,bs Bosnian,br Breton,bg Bulgarian,my Burmese,yue Cantonese,\
    ca Catalan,zh Chinese,hr Croatian,cs Czech,da Danish,nl Dutch,en English,et Estonian,fo Faroese,fi Finnish,\
    fr French,gl Galician,ka Georgian,de German,el Greek,gu Gujarati,ht Haitian Creole,ha Hausa,haw Hawaiian,\
    he Hebrew,hi Hindi,hu Hungarian,is Icelandic,id Indonesian,it Italian,ja Japanese,jw Javanese,kn Kannada,\
    kk Kazakh,km Khmer,ko Korean,lo Lao,la Latin,lv Latvian,ln Lingala,lt Lithuanian,lb Luxembourgish,\
    mk Macedonian,mg Malagasy,ms Malay,ml Malayalam,mt Maltese,mi Maori,mr Marathi,mn Mongolian,ne Nepali,\
    no Norwegian,nn Nynorsk,oc Occitan,ps Pashto,fa Persian,pl Polish,pt Portuguese,pa Punjabi,ro Romanian,\
    ru Russian,sa Sanskrit,sr Serbian,sn Shona,sd Sindhi,si Sinhala,sk Slovak,sl Slovenian,so Somali,es Spanish,\
    su Sundanese,sw Swahili,sv Swedish,tl Tagalog,tg Tajik,ta Tamil,tt Tatar,te Telugu,th Thai,bo Tibetan,\
    tr Turkish,tk Turkmen,uk Ukrainian,ur Urdu,uz Uzbek,vi Vietnamese,cy Welsh,yi Yiddish,yo Yoruba";

/// Codes and English names, by name.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    LANGUAGES.split(',').filter_map(|language| language.split_once(' '))
}

pub fn name_of(code: &str) -> &str {
    all().find(|&(known, _)| known == code).map_or(code, |(_, name)| name)
}

/// From a name, a code, or a tag such as `pt-BR`.
pub fn code_of(language: &str) -> Result<&'static str> {
    let asked = language.trim().split(['-', '_']).next().unwrap_or_default();
    let found =
        all().find(|(code, name)| asked.eq_ignore_ascii_case(code) || asked.eq_ignore_ascii_case(name));
    found.map(|(code, _)| code).ok_or_else(|| ModelError::UnknownLanguage(language.to_owned()))
}
