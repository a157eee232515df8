#include "strings/garbling.hpp"

#include "base/unicode.hpp"
#include "runtime/utf8.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <iconv.h>

namespace plotc {
namespace {

constexpr std::string_view lost_for_good =
    "save the original again as UTF-8 (in Excel, \"CSV UTF-8\"); this copy cannot be mended";

struct CodePage {
    std::string_view name;
    const char* iconv_name;
    /// It has two bytes for a letter, and so loses some of a text that it misreads.
    bool is_wide = false;
    /// How many bytes must look like the tails of UTF-8 letters. Honest text has a few by chance, as `Её` has.
    std::size_t least_evidence = 8;
};

constexpr std::array<CodePage, 14> code_pages{{
    {"Windows-1252", "CP1252", false, 3},
    {"Windows-1250", "CP1250"},
    {"Windows-1251", "CP1251"},
    {"Windows-1253", "CP1253"},
    {"Windows-1254", "CP1254"},
    {"Windows-1255", "CP1255"},
    {"Windows-1256", "CP1256"},
    {"Windows-1257", "CP1257"},
    {"Windows-874", "CP874"},
    {"Mac Roman", "MACINTOSH"},
    {"Shift-JIS", "CP932", true, 16},
    {"GBK", "CP936", true, 16},
    {"Windows-949", "CP949", true, 16},
    {"Big5", "CP950", true, 16},
}};

class CodePageEncoder {
  public:
    explicit CodePageEncoder(const CodePage& page) : converter_(iconv_open(page.iconv_name, "UTF-8")) {}
    CodePageEncoder(const CodePageEncoder&) = delete;
    CodePageEncoder& operator=(const CodePageEncoder&) = delete;
    ~CodePageEncoder() {
        if (exists()) {
            iconv_close(converter_);
        }
    }

    /// A system need not know every code page.
    bool exists() const { return reinterpret_cast<std::intptr_t>(converter_) != -1; }

    /// A letter that the page lacks becomes the byte FF, which UTF-8 never has.
    std::string encode(std::string text) const {
        std::string bytes(text.size(), '\0');
        char* in = text.data();
        char* out = bytes.data();
        std::size_t in_left = text.size();
        std::size_t out_left = bytes.size();
        while (iconv(converter_, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) && out_left > 0) {
            const CodePoint lacked = first_point({in, in_left});
            // Windows reads a byte that the page leaves out as the control character with its number.
            *out++ = static_cast<char>(lacked.value < 0xA0 ? lacked.value : 0xFF);
            --out_left;
            in += lacked.size;
            in_left -= lacked.size;
        }
        bytes.resize(bytes.size() - out_left);
        return bytes;
    }

  private:
    iconv_t converter_;
};

/// How many of `bytes` are the tails of UTF-8 letters; 0 if too many are no UTF-8.
std::size_t evidence_of_utf8(std::string_view bytes, const CodePage& page) {
    std::size_t tails = 0;
    std::size_t strays = 0;
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t size = first_point(bytes.substr(at)).size;
        const bool is_letter = first_invalid_utf8(bytes.substr(at, size)) == std::string::npos;
        tails += is_letter ? size - 1 : 0;
        strays += is_letter ? 0 : 1;
        at += is_letter ? size : 1;
    }
    return strays == 0 || (page.is_wide && strays * 2 <= tails) ? tails : 0;
}

std::optional<CatalogDamage> find_misread_utf8(std::span<const CatalogEntry* const> foreign) {
    // A program garbles a whole file at once, so a sample tells as much.
    constexpr std::size_t sample_size = 64;
    constexpr std::size_t sampled_bytes = 512;
    const std::size_t stride = foreign.size() / sample_size + 1;
    const std::size_t sampled = (foreign.size() + stride - 1) / stride;
    std::optional<CatalogDamage> best;
    std::size_t most_evidence = 0;
    for (const CodePage& page : std::span(code_pages).first(foreign.empty() ? 0 : code_pages.size())) {
        const CodePageEncoder encoder(page);
        std::vector<Span> garbled;
        std::size_t evidence = 0;
        for (std::size_t i = 0; i < foreign.size() && encoder.exists(); i += stride) {
            const std::string& text = foreign[i]->translation;
            const std::size_t tails = text.size() > sampled_bytes || text == foreign[i]->source
                                          ? 0
                                          : evidence_of_utf8(encoder.encode(text), page);
            evidence += tails;
            garbled.insert(garbled.end(), tails > 0 ? 1 : 0, foreign[i]->translation_origin.whole);
        }
        if (evidence >= page.least_evidence && garbled.size() * 3 >= sampled && evidence > most_evidence) {
            most_evidence = evidence;
            best = {
                garbled.front(),
                fmt::format("this file's letters are garbled: it was UTF-8, but was opened as {} and saved", page.name),
                "open the original again, choosing UTF-8" +
                    (page.is_wide
                         ? ""
                         : fmt::format("; or convert this copy with `iconv -f UTF-8 -t {}`", page.iconv_name))};
        }
    }
    return best;
}

/// As in `by?e?`, where a code page had some of the language's letters.
bool has_question_within_word(std::string_view text) {
    for (std::size_t at = text.find('?'); at != std::string_view::npos; at = text.find('?', at + 1)) {
        if (is_letter(last_point(text.substr(0, at)).value) &&
            is_lower(first_point(trim_start(text.substr(at), [](char32_t c) { return c == '?'; })).value)) {
            return true;
        }
    }
    return false;
}

std::optional<CatalogDamage> find_lost_letters(std::span<const CatalogEntry> entries, bool has_foreign_letters) {
    std::size_t translated = 0;
    std::vector<Span> wholly;
    std::vector<Span> partly;
    for (const CatalogEntry& entry : entries) {
        const std::string_view source = entry.source ? std::string_view(*entry.source) : "";
        const auto is_new = [&](std::string_view sign, std::string_view in_source) {
            return entry.translation.find(sign) != std::string::npos && source.find(in_source) == std::string::npos;
        };
        translated += entry.translation.empty() ? 0U : 1U;
        if (is_new("\uFFFD", "\uFFFD") && !entry.is_obsolete) {
            return CatalogDamage{
                entry.translation_origin.whole,
                "letters here have turned into `\uFFFD`: the file was opened in the wrong encoding, and saved",
                "type them again or, if there are many, go back to the original and save it as UTF-8"};
        }
        if (is_new("???", "??")) {
            wholly.push_back(entry.translation_origin.whole);
        }
        if (has_question_within_word(entry.translation) && !has_question_within_word(source)) {
            partly.push_back(entry.translation_origin.whole);
        }
    }
    const bool is_wholly = !has_foreign_letters && wholly.size() >= 2 && wholly.size() * 2 > translated;
    if (is_wholly || (partly.size() >= 2 && partly.size() * 10 > translated)) {
        return CatalogDamage{(is_wholly ? wholly : partly).front(),
                             "this file's letters have turned into `?`: it was saved in an encoding that lacks them",
                             std::string(lost_for_good)};
    }
    return std::nullopt;
}

} // namespace

std::optional<CatalogDamage> find_garbling(std::span<const CatalogEntry> entries) {
    std::vector<const CatalogEntry*> foreign;
    for (const CatalogEntry& entry : entries) {
        if (!is_ascii(entry.translation)) {
            foreign.push_back(&entry);
        }
    }
    std::optional<CatalogDamage> found = find_misread_utf8(foreign);
    return found ? found : find_lost_letters(entries, !foreign.empty());
}

} // namespace plotc
