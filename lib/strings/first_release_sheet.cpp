#include "strings/first_release_sheet.hpp"

#include "base/unicode.hpp"
#include "strings/catalog_file.hpp"
#include "strings/sheet.hpp"

namespace plotc {
namespace {

// Each word has a space before and after it.
constexpr std::u32string_view date_words =
    U" january february march april may june july august september october november december"
    U" monday tuesday wednesday thursday friday saturday sunday"
    U" januar februar märz mrz mai juni juli oktober dezember maart mei augustus"
    U" janvier février mars avril juin juillet août septembre octobre novembre décembre"
    U" enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
    U" janeiro fevereiro março maio junho julho setembro outubro novembro dezembro"
    U" gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre"
    U" январь января февраль февраля марта апрель апреля май мая июнь июня июль июля августа"
    U" сентябрь сентября октябрь октября ноябрь ноября декабрь декабря ";
constexpr std::u32string_view words_after_digits =
    U" e t z a p am pm st nd rd th de г р руб kr zł 年 月 日 時 时 分 秒 년 월 일 ";
constexpr std::u32string_view whole_cells =
    U" true false wahr falsch vrai faux verdadero verdadeiro vero falso waar onwaar prawda fałsz истина ложь"
    U" #name? #value! #ref! #div/0! #n/a #num! #null! #error! #spill! #calc! #wert! #bezug! #nv #nom? #valeur!"
    U" #¿nombre? #¡valor! #nome? #valor! #valore! #naam? #nazwa? #имя? #знач! #ссылка! #н/д #ошибка! ";

bool has_word_starting(std::u32string_view words, const std::u32string& start) {
    return words.find(U' ' + start) != std::u32string_view::npos;
}

bool was_taken_for_a_date(std::string_view text) {
    bool has_digit = false;
    while (!text.empty()) {
        const CodePoint point = first_point(text);
        const std::string_view letters = take_while(text, is_letter);
        const std::u32string word = fold_case(letters);
        const bool belongs = word.empty() ? is_numeral(point.value) || is_number_sign(point.value)
                                          : (word.size() >= 3 && has_word_starting(date_words, word)) ||
                                                (has_digit && has_word_starting(words_after_digits, word + U' '));
        if (!belongs) {
            return false;
        }
        has_digit = has_digit || is_numeral(point.value);
        text.remove_prefix(word.empty() ? point.size : letters.size());
    }
    return has_digit;
}

} // namespace

bool was_guarded_by_first_release(std::string_view text) {
    const std::string_view bare = trim_lines(text);
    return was_taken_for_a_date(bare) ||
           (bare.find(' ') == std::string_view::npos && has_word_starting(whole_cells, fold_case(bare) + U' '));
}

} // namespace plotc
