#include "ide/drift.hpp"

#include <algorithm>

namespace plotc::ide {

Drift::Drift(std::string_view compiled, std::string_view current) {
    const auto continues_letter = [](std::string_view text, std::size_t at) {
        return at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U;
    };
    auto head = static_cast<std::size_t>(std::ranges::mismatch(compiled, current).in1 - compiled.begin());
    // Two letters may share their first or last bytes, and no offset may fall inside one.
    while (head > 0 && (continues_letter(compiled, head) || continues_letter(current, head))) {
        --head;
    }
    const std::string_view old_rest = compiled.substr(head);
    const std::string_view new_rest = current.substr(head);
    const auto last_difference = std::mismatch(old_rest.rbegin(), old_rest.rend(), new_rest.rbegin(), new_rest.rend());
    auto tail = static_cast<std::size_t>(last_difference.first - old_rest.rbegin());
    while (tail > 0 && continues_letter(compiled, compiled.size() - tail)) {
        --tail;
    }
    then_ = {static_cast<std::uint32_t>(head), static_cast<std::uint32_t>(compiled.size() - tail)};
    now_ = {static_cast<std::uint32_t>(head), static_cast<std::uint32_t>(current.size() - tail)};
}

std::uint32_t Drift::to_compiled(std::uint32_t current) const {
    if (current <= now_.begin) {
        return current;
    }
    return current >= now_.end ? current - now_.end + then_.end : then_.begin;
}

std::optional<Slice> Drift::to_current(Slice compiled) const {
    if (compiled.end <= then_.begin) {
        return compiled;
    }
    if (compiled.begin >= then_.end) {
        return Slice{compiled.begin - then_.end + now_.end, compiled.end - then_.end + now_.end};
    }
    return std::nullopt;
}

} // namespace plotc::ide
