#include "ide/inlay_hints.hpp"

#include "ide/calls.hpp"

namespace plotc::ide {

std::vector<InlayHint> inlay_hints_of(const Compilation& compilation, FileId file, Slice range) {
    std::vector<InlayHint> hints;
    if (!is_written_file(compilation, file)) {
        return hints;
    }
    const FileTrees trees(compilation, file);
    const auto is_wrapping = [](char32_t c) { return c == '{' || c == '}' || c == '$' || is_blank(c); };
    for (const WrittenCall& call : calls_in(mentions_in(trees, whole_lines(trees.file, range)))) {
        for (const GivenValue& value : call.values) {
            const std::string_view bare = trim_end(trim_start(trees.view(value.slice), is_wrapping), is_wrapping);
            if (!value.slice.empty() && !value.parameter.empty() && bare != value.parameter &&
                holds(range, {value.slice.begin, value.slice.begin})) {
                hints.push_back({value.slice.begin, printable(value.parameter)});
            }
        }
    }
    std::ranges::stable_sort(hints, {}, &InlayHint::offset);
    return hints;
}

} // namespace plotc::ide
