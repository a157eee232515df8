#include "system/glob.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <span>

namespace plotc {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find(separator, begin), text.size());
        parts.push_back(text.substr(begin, end - begin));
        begin = end + 1;
    }
    return parts;
}

bool has_wildcard(std::string_view name) { return name.find_first_of("*?") != std::string_view::npos; }

std::vector<std::string> expand_braces(std::string pattern) {
    constexpr std::size_t most_alternatives = 256;
    std::vector<std::string> pending{std::move(pattern)};
    std::vector<std::string> expanded;
    while (!pending.empty()) {
        const std::string next = std::move(pending.back());
        pending.pop_back();
        const std::size_t close = next.find('}');
        const std::size_t open = close == std::string::npos ? close : next.rfind('{', close);
        if (open == std::string::npos || pending.size() + expanded.size() > most_alternatives) {
            expanded.push_back(next);
            continue;
        }
        for (const std::string_view choice : split(std::string_view(next).substr(open + 1, close - open - 1), ',')) {
            pending.push_back(std::string(next).replace(open, close - open + 1, choice));
        }
    }
    return expanded;
}

/// Wildcard matching over any sequence. Only the latest star is ever retried, so it cannot blow up.
template <class Pattern, class Subject, class IsStar, class Fits>
bool match_sequence(const Pattern& pattern, const Subject& subject, IsStar is_star, Fits fits) {
    std::size_t p = 0;
    std::size_t s = 0;
    std::optional<std::pair<std::size_t, std::size_t>> retry;
    while (s < subject.size()) {
        if (p < pattern.size() && is_star(pattern[p])) {
            retry = {++p, s};
        } else if (p < pattern.size() && fits(pattern[p], subject[s])) {
            ++p;
            ++s;
        } else if (retry) {
            p = retry->first;
            s = ++retry->second;
        } else {
            return false;
        }
    }
    return std::all_of(pattern.begin() + static_cast<std::ptrdiff_t>(p), pattern.end(), is_star);
}

bool match_name(std::string_view pattern, std::string_view name) {
    const auto comparable = [](std::string_view text) {
        const std::string normal = to_nfc(std::string(file_stem(text)) + file_extension(text));
        std::u32string points;
        for (const CodePoint point : CodePoints(normal)) {
            points += point.value;
        }
        return points;
    };
    return pattern == "*" || match_sequence(
                                 comparable(pattern), comparable(name), [](char32_t c) { return c == '*'; },
                                 [](char32_t wanted, char32_t c) { return wanted == '?' || wanted == c; });
}

bool match_names(std::span<const std::string> patterns, std::string_view relative) {
    return match_sequence(
        patterns, split(relative, '/'), [](const std::string& name) { return name == "**"; }, match_name);
}

} // namespace

bool names_folder(std::span<const std::string> patterns, std::string_view folder) {
    for (std::string pattern : patterns) {
        std::ranges::replace(pattern, '\\', '/');
        for (const std::string& choice : expand_braces(pattern)) {
            if (std::ranges::count(split(choice, '/'), file_name(folder)) > 0) {
                return true;
            }
        }
    }
    return false;
}

Glob::Glob(std::string_view folder, std::string_view pattern) {
    std::string forward(pattern);
    std::ranges::replace(forward, '\\', '/');
    for (const std::string& choice : expand_braces(forward)) {
        const std::string_view root = path_root(choice);
        Alternative& alternative = alternatives_.emplace_back(Alternative{join_path(folder, root), {}});
        for (const std::string_view name : split(std::string_view(choice).substr(root.size()), '/')) {
            // A Mac may keep a name that is not ASCII in another normal form, so such a name is left to matching.
            std::vector<std::string>& names = alternative.names;
            const bool is_literal = !has_wildcard(name) && std::ranges::none_of(names, has_wildcard);
            if (is_literal && names.empty() && is_ascii(name)) {
                alternative.base = join_path(alternative.base, name);
            } else if (is_literal && (name == "." || name == "..")) {
                names.resize(names.size() - (name == ".." ? 1 : 0));
            } else if (name.starts_with("**") && name.size() > 2) {
                alternative.names.insert(alternative.names.end(), {"**", std::string(name.substr(1))});
            } else if (!name.empty()) {
                alternative.names.emplace_back(name);
            }
        }
        if (!has_wildcard(choice)) {
            alternative.names.emplace_back("**");
        }
    }
}

void Glob::follow_stored_names(const FileSystem& files) {
    for (Alternative& alternative : alternatives_) {
        const Alternative found = narrowed(files, alternative);
        if (std::string stored = files.stored_path(found.base); stored != found.base) {
            alternative = {std::move(stored), found.names};
        }
    }
}

bool Glob::matches(std::string_view absolute) const {
    return std::ranges::any_of(alternatives_, [&](const Alternative& alternative) {
        return is_within(absolute, alternative.base) &&
               match_names(alternative.names, relative_path(absolute, alternative.base));
    });
}

bool Glob::covers(std::string_view folder) const {
    return std::ranges::any_of(alternatives_, [&](const Alternative& alternative) {
        return alternative.names.back() == "**" && is_within(folder, alternative.base) &&
               match_names(alternative.names, relative_path(folder, alternative.base));
    });
}

Glob::Alternative Glob::narrowed(const FileSystem& files, Alternative alternative) {
    std::vector<std::string>& names = alternative.names;
    while (
        !has_wildcard(names.front()) &&
        (is_ascii(names.front()) || files.kind_of(join_path(alternative.base, names.front())) != FileKind::Missing)) {
        alternative.base = join_path(alternative.base, names.front());
        names.erase(names.begin());
    }
    return alternative;
}

void Glob::find(const FileSystem& files, const std::function<bool(const std::string&)>& enters,
                Listing& listing) const {
    for (const Alternative& written : alternatives_) {
        const Alternative alternative = narrowed(files, written);
        const std::vector<std::string>& names = alternative.names;
        const auto may_hold_match = [&](const std::string& folder) {
            const std::string relative = relative_path(folder, alternative.base);
            const std::vector<std::string_view> steps = split(relative, '/');
            for (std::size_t i = 0; i < steps.size() && names[i] != "**"; ++i) {
                if (i + 1 == names.size() || !match_name(names[i], steps[i])) {
                    return false;
                }
            }
            return enters(folder);
        };
        Listing found;
        const FileKind kind = files.kind_of(alternative.base);
        if (kind == FileKind::Folder) {
            files.list_files(alternative.base, may_hold_match, found);
        } else {
            // A build must run again when the missing folder appears, so note the nearest one that is there.
            std::string folder = parent_path(alternative.base);
            while (files.kind_of(folder) != FileKind::Folder && folder != parent_path(folder)) {
                folder = parent_path(folder);
            }
            found.folders.push_back(folder);
            if (kind == FileKind::File) {
                found.files.push_back(alternative.base);
            }
        }
        std::ranges::copy_if(found.files, std::back_inserter(listing.files),
                             [&](const std::string& file) { return matches(file); });
        listing.folders.insert(listing.folders.end(), found.folders.begin(), found.folders.end());
        listing.has_links |= found.has_links;
    }
}

} // namespace plotc
