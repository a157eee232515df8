// Numbers as .NET prints them. All of it works on a float's shortest digits, so that both runtimes agree.
#include "plotc/yarn.hpp"
#include "runtime/limits.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace plotc {
namespace {

struct Digits {
    std::string whole; ///< With no leading zero.
    std::string fraction;

    explicit Digits(float number) {
        const std::string plain = to_text(std::abs(number));
        const std::size_t point = std::min(plain.find('.'), plain.size());
        whole = plain.starts_with('0') ? "" : plain.substr(0, point);
        fraction = plain.substr(std::min(point + 1, plain.size()));
    }

    void make_percent() {
        fraction.resize(std::max<std::size_t>(fraction.size(), 2), '0');
        whole += fraction.substr(0, 2);
        whole.erase(0, whole.find_first_not_of('0'));
        fraction.erase(0, 2);
    }

    /// Halves go away from zero.
    void round_to(std::size_t places) {
        bool carries = fraction.size() > places && fraction[places] >= '5';
        fraction.resize(places, '0');
        for (std::string* part : {&fraction, &whole}) {
            for (auto digit = part->rbegin(); carries && digit != part->rend(); ++digit) {
                carries = *digit == '9';
                *digit = carries ? '0' : static_cast<char>(*digit + 1);
            }
        }
        whole.insert(0, carries ? "1" : "");
    }
};

std::string spell_number(float number) {
    constexpr std::size_t most_whole_digits = 9;
    constexpr std::size_t most_leading_zeros = 3;
    if (!std::isfinite(number) || number == 0) {
        return to_text(number);
    }
    const Digits digits(number);
    const std::size_t zeros = digits.whole.empty() ? digits.fraction.find_first_not_of('0') : 0;
    if (digits.whole.size() <= most_whole_digits && zeros <= most_leading_zeros) {
        return to_text(number);
    }
    std::string all = digits.whole + digits.fraction.substr(zeros);
    all.erase(all.find_last_not_of('0') + 1);
    const std::size_t exponent = digits.whole.empty() ? zeros + 1 : digits.whole.size() - 1;
    return (number < 0 ? "-" : "") + all.insert(1, all.size() > 1 ? "." : "") + (digits.whole.empty() ? "E-" : "E+") +
           (exponent < 10 ? "0" : "") + std::to_string(exponent);
}

[[noreturn]] void refuse_format() { throw Fault("`format` is given a format that plotc does not know"); }

/// A number of at most two digits, or `absent` if `text` is empty.
std::size_t read_small_count(std::string_view text, std::size_t absent) {
    if (text.size() > 2 || text.find_first_not_of("0123456789") != std::string_view::npos) {
        refuse_format();
    }
    std::from_chars(text.data(), text.data() + text.size(), absent);
    return absent;
}

struct NumberPicture {
    std::size_t fewest_whole = 1;
    std::size_t fewest_places = 0;
    std::size_t most_places = 0;
    bool is_grouped = false;
    std::string_view percent_sign;
};

NumberPicture read_picture(std::string_view style) {
    if (const char letter = static_cast<char>(style.front() | 0x20); letter == 'f' || letter == 'n' || letter == 'p') {
        const std::size_t places = read_small_count(style.substr(1), 2);
        return {1, places, places, letter != 'f', letter == 'p' ? " %" : ""};
    }
    const std::string_view percent_sign = style.ends_with('%') ? "%" : "";
    style.remove_suffix(percent_sign.size());
    const std::string_view whole = style.substr(0, style.find('.'));
    const std::string_view fraction = style.substr(std::min(whole.size() + 1, style.size()));
    if (style.empty() || style.size() > 64 || whole.find_first_not_of("0#,") != std::string_view::npos ||
        whole.starts_with(',') || whole.ends_with(',') || fraction.find_first_not_of("0#") != std::string_view::npos) {
        refuse_format();
    }
    const std::string_view padded = whole.substr(std::min(whole.find('0'), whole.size()));
    return {padded.size() - static_cast<std::size_t>(std::ranges::count(padded, ',')), fraction.rfind('0') + 1,
            fraction.size(), whole.find(',') != std::string_view::npos, percent_sign};
}

std::string format_number(float number, std::string_view style) {
    const NumberPicture picture = read_picture(style);
    if (!std::isfinite(number)) {
        return to_text(number);
    }
    Digits digits(number);
    if (!picture.percent_sign.empty()) {
        digits.make_percent();
    }
    digits.round_to(picture.most_places);
    digits.fraction.erase(std::max(digits.fraction.find_last_not_of('0') + 1, picture.fewest_places));
    const bool is_zero = digits.whole.empty() && digits.fraction.find_first_not_of('0') == std::string::npos;
    std::string text = digits.whole;
    text.insert(0, picture.fewest_whole - std::min(picture.fewest_whole, text.size()), '0');
    for (std::size_t left = text.size(); picture.is_grouped && left > 3;) {
        text.insert(left -= 3, ",");
    }
    return (number < 0 && !is_zero ? "-" : "") + text + (digits.fraction.empty() ? "" : ".") + digits.fraction +
           std::string(picture.percent_sign);
}

/// `item` is what stands between the braces: `0`, then `,width` and `:style` if wanted.
std::string format_item(const Bundle& bundle, std::string_view item, const Value& value) {
    const std::string_view head = item.substr(0, item.find(':'));
    const std::string_view style = item.substr(std::min(head.size() + 1, item.size()));
    if (head != "0" && !head.starts_with("0,")) {
        refuse_format();
    }
    const bool pads_right = head.starts_with("0,-");
    const std::size_t width = read_small_count(head.substr(std::min<std::size_t>(pads_right ? 3 : 2, head.size())), 0);
    const auto* whole = std::get_if<std::int32_t>(&value);
    std::string text = style.empty() || (whole == nullptr && !std::holds_alternative<float>(value))
                           ? yarn_text(bundle, value)
                           : format_number(whole != nullptr ? static_cast<float>(*whole) : as<float>(value), style);
    const auto length = static_cast<std::size_t>(
        std::ranges::count_if(text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
    return text.insert(pads_right ? text.size() : 0, width - std::min(width, length), ' ');
}

} // namespace

std::string yarn_text(const Bundle& bundle, const Value& value) {
    if (const auto* truth = std::get_if<bool>(&value)) {
        return *truth ? "True" : "False";
    }
    return std::holds_alternative<float>(value) ? spell_number(as<float>(value)) : to_text(bundle, value);
}

std::string format_like_dotnet(const Bundle& bundle, std::string_view format, const Value& value) {
    std::string result;
    while (!format.empty()) {
        std::size_t taken = 1;
        if (format.starts_with("{{") || format.starts_with("}}")) {
            result += format[taken++];
        } else if (format.front() != '{' && format.front() != '}') {
            result += format.front();
        } else if (taken = format.find('}') + 1; taken > 1) {
            result += format_item(bundle, format.substr(1, taken - 2), value);
        } else {
            refuse_format();
        }
        check_string_size(result.size());
        format.remove_prefix(taken);
    }
    return result;
}

} // namespace plotc
