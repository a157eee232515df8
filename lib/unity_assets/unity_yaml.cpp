#include "unity_assets/unity_yaml.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <fmt/core.h>
#include <span>
#include <unordered_set>
#include <utility>
#include <yaml.h>

namespace plotc::unity {
namespace {

/// Far deeper than Unity serialises, and shallow enough to recurse over.
constexpr std::size_t deepest_yaml = 100;

/// libyaml refuses `\uD83D` and `\'`, and takes three characters of ordinary text for line ends. Each is hidden from it
/// behind one private character, which keeps its places right, and is put back in the scalars that it gives.
constexpr std::array<char32_t, 4> hidden_points{'\\', 0x85, 0x2028, 0x2029};
constexpr char32_t first_stand_in = 0x10FFF0;

/// The value of the `uD83D` that `text` starts with, or 0.
char32_t surrogate_at(std::string_view text) {
    std::uint32_t value = 0;
    const bool is_escape = text.size() >= 5 && text.front() == 'u' &&
                           std::from_chars(text.data() + 1, text.data() + 5, value, 16).ptr == text.data() + 5;
    return is_escape && value >= 0xD800 && value <= 0xDFFF ? value : 0;
}

std::string hide_from_libyaml(std::string_view text) {
    std::string hidden;
    hidden.reserve(text.size());
    bool is_escaped = false;
    while (!text.empty()) {
        const CodePoint point = first_point(text);
        const std::string_view rest = text.substr(point.size);
        const bool escapes = point.value == '\\' && !is_escaped;
        const auto match = std::ranges::find(hidden_points, point.value);
        if (match != hidden_points.end() &&
            (point.value != '\\' || (escapes && (surrogate_at(rest) != 0 || rest.starts_with('\''))))) {
            append_utf8(hidden, first_stand_in + static_cast<char32_t>(match - hidden_points.begin()));
        } else {
            hidden += text.substr(0, point.size);
        }
        is_escaped = escapes;
        text = rest;
    }
    return hidden;
}

std::string restore_hidden(std::string_view text, bool has_escapes) {
    std::string restored;
    while (!text.empty()) {
        const CodePoint point = first_point(text);
        text.remove_prefix(point.size);
        if (point.value != first_stand_in || !has_escapes) {
            const char32_t index = point.value - first_stand_in;
            append_utf8(restored, index < hidden_points.size() ? hidden_points.at(index) : point.value);
        } else if (const char32_t high = surrogate_at(text); high != 0) {
            text.remove_prefix(5);
            const char32_t low = first_point(text).value == first_stand_in ? surrogate_at(text.substr(4)) : 0;
            const bool is_pair = high < 0xDC00 && low >= 0xDC00;
            append_utf8(restored, is_pair ? 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00) : 0xFFFD);
            text.remove_prefix(is_pair ? 9 : 0);
        }
    }
    return restored;
}

class YamlParser {
  public:
    /// `text` lies at `start` in its file.
    YamlParser(std::string_view text, std::uint32_t start)
        : text_(text), input_(hide_from_libyaml(text)), start_(start) {
        if (yaml_parser_initialize(&parser_) == 0) {
            throw std::bad_alloc();
        }
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): libyaml takes unsigned bytes
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(input_.data()), input_.size());
    }
    YamlParser(const YamlParser&) = delete;
    YamlParser& operator=(const YamlParser&) = delete;
    ~YamlParser() {
        yaml_event_delete(&event_);
        yaml_parser_delete(&parser_);
    }

    /// Throws Damage.
    Yaml parse() {
        advance();
        if (advance() == YAML_STREAM_END_EVENT) {
            return {};
        }
        advance();
        Yaml root = read_value(0);
        advance();
        if (advance() != YAML_STREAM_END_EVENT) {
            fail(offset_of(event_.start_mark), "an object starts with no header");
        }
        return root;
    }

  private:
    [[noreturn]] static void fail(std::uint32_t offset, std::string_view cause) {
        throw Damage{Rule::Syntax, {offset, offset + 1}, std::string(cause), restore_help};
    }

    /// libyaml counts characters. Its marks come nearly in order, so this moves from the last one.
    std::uint32_t offset_of(const yaml_mark_t& mark) {
        for (; points_ > mark.index; --points_) {
            offset_ -= last_point(text_.substr(0, offset_)).size;
        }
        for (; points_ < mark.index && offset_ < text_.size(); ++points_) {
            offset_ += first_point(text_.substr(offset_)).size;
        }
        return start_ + offset_;
    }

    yaml_event_type_t advance() {
        yaml_event_delete(&event_);
        if (yaml_parser_parse(&parser_, &event_) == 0) {
            if (parser_.error == YAML_READER_ERROR) {
                parser_.problem_mark.index = count_points(std::string_view(input_).substr(0, parser_.problem_offset));
            }
            // A line with no colon is noticed only on the next one.
            if (parser_.context != nullptr && std::string_view(parser_.context).ends_with("simple key")) {
                fail(offset_of(parser_.context_mark), "this line is not of the form `field: value`");
            }
            fail(offset_of(parser_.problem_mark), parser_.problem != nullptr ? parser_.problem : "out of memory");
        }
        return event_.type;
    }

    std::string scalar() const {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): libyaml gives unsigned bytes
        const std::string_view text(reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length);
        return input_.size() == text_.size()
                   ? std::string(text)
                   : restore_hidden(text, event_.data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE);
    }

    Yaml read_value(std::size_t depth) {
        Yaml value;
        value.slice = {offset_of(event_.start_mark), offset_of(event_.end_mark)};
        if (event_.type == YAML_SCALAR_EVENT) {
            value.text = scalar();
            return value;
        }
        if (event_.type == YAML_ALIAS_EVENT || depth > deepest_yaml) {
            fail(value.slice.begin,
                 depth > deepest_yaml ? "values are nested too deeply" : "a text that starts with `*` has no quotes");
        }
        value.is = event_.type == YAML_MAPPING_START_EVENT ? Yaml::Is::Map : Yaml::Is::List;
        while (advance() != YAML_MAPPING_END_EVENT && event_.type != YAML_SEQUENCE_END_EVENT) {
            Yaml item = read_value(depth + 1);
            if (value.is == Yaml::Is::Map) {
                advance();
                Yaml key = std::exchange(item, read_value(depth + 1));
                item.key = std::move(key.text);
                item.key_slice = key.slice;
            }
            value.items.push_back(std::move(item));
        }
        value.slice.end = offset_of(event_.end_mark);
        return value;
    }

    std::string_view text_;
    std::string input_;
    std::uint32_t start_;
    std::uint32_t offset_ = 0;
    std::size_t points_ = 0;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
};

class ObjectReader {
  public:
    explicit ObjectReader(const SourceFile& source) : source_(source), text_(source.text) {}

    UnityFile read() {
        const std::vector<Slice> headers = scan_lines();
        if (headers.empty() || source_.unreadable) {
            explain_unreadable(headers.empty());
        }
        for (std::size_t i = 0; i < headers.size(); ++i) {
            read_object(headers[i], i + 1 < headers.size() ? headers[i + 1].begin : size());
        }
        check_ending();
        return std::move(file_);
    }

  private:
    std::uint32_t size() const { return static_cast<std::uint32_t>(text_.size()); }
    bool ends_in_mid_line() const { return !text_.ends_with('\n') && !text_.ends_with('\r'); }

    void complain(Slice slice, std::string message, std::string help = restore_help, Rule rule = Rule::Syntax) {
        if (!file_.damage) {
            file_.damage = {rule, slice, std::move(message), std::move(help)};
        }
    }

    void complain_of_cut() {
        const auto end = static_cast<std::uint32_t>(text_.find_last_not_of("\r\n") + 1);
        complain(source_.line_at(end), "this file is truncated: it stops in the middle of an object");
    }

    std::vector<Slice> scan_lines() {
        std::vector<Slice> headers;
        for (std::uint32_t at = 0; at < size();) {
            const Slice slice = source_.line_at(at);
            const std::string_view line = source_.view(slice);
            if (line.starts_with("--- !u!")) {
                headers.push_back(slice);
            } else if (line.starts_with("<<<<<<<") || line.starts_with("=======") || line.starts_with(">>>>>>>")) {
                complain(slice, "this is a merge conflict marker",
                         "finish the merge: keep one side, and delete the marker lines");
            }
            at = slice.end + 1;
        }
        return headers;
    }

    void explain_unreadable(bool has_no_objects) {
        const std::optional<Unreadable>& cause = source_.unreadable;
        const bool is_yaml = text_.starts_with("%YAML");
        // A pointer must not pass for an asset that is no dialogue, or a check of a shallow clone would find nothing
        // wrong.
        const bool is_pointer = text_.starts_with("version https://git-lfs");
        file_.is_opaque = (cause || is_pointer) && has_no_objects && !is_yaml;
        if (is_pointer) {
            complain({}, "this is a Git LFS pointer, not the file itself", "run `git lfs pull` to fetch the file",
                     Rule::Encoding);
        } else if (cause && file_.is_opaque && !cause->too_large) {
            complain({}, "this file is binary, and plotc reads only Unity's text format",
                     "in Unity, set Project Settings > Editor > Asset Serialization to Force Text, and save again",
                     Rule::Encoding);
        } else if (cause) {
            complain({cause->offset, cause->offset}, cause->message, cause->help,
                     cause->too_large ? Rule::Limit : Rule::Encoding);
        } else if (is_yaml || text_.empty()) {
            complain({}, is_yaml ? "this file is truncated: it holds no object" : "this file is empty");
        } else {
            complain({}, "this is not a file in Unity's text format, which starts with `%YAML`",
                     "in Unity, set Project Settings > Editor > Asset Serialization to Force Text, and save again");
        }
    }

    void read_object(Slice header, std::uint32_t end) {
        const std::string_view words = source_.view(header).substr(std::string_view("--- !u!").size());
        const std::size_t sign = std::min(words.find('&'), words.size());
        Object object{std::string(take_while(words, is_digit)),
                      std::string(take_while(words.substr(std::min(sign + 1, words.size())),
                                             [](char32_t c) { return is_digit(c) || c == '-'; })),
                      header};
        try {
            Yaml body = YamlParser(source_.view({header.end, end}), header.end).parse();
            if (object.file_id.empty() || body.items.size() != 1 || body.items.front().is != Yaml::Is::Map) {
                const bool has_two = body.items.size() > 1;
                throw Damage{Rule::Syntax, has_two ? body.items[1].key_slice : header,
                             has_two ? "an object starts with no header" : "this object has no id or no fields"};
            }
            object.fields = std::move(body.items.front());
        } catch (const Damage& damage) {
            if (end == size() && (ends_in_mid_line() || damage.slice.begin >= end || damage.slice == header)) {
                complain_of_cut();
            }
            complain(damage.slice, "this file is damaged, perhaps by a merge: " + damage.message);
            return;
        }
        std::unordered_set<std::string_view> keys;
        for (const Yaml& field : object.fields.items) {
            if (!keys.insert(field.key).second && field.key != "data") { // old controllers repeat it
                complain(field.key_slice,
                         fmt::format("this object has the field `{}` twice, as a bad merge leaves it", field.key));
            }
        }
        if (!file_.by_id.emplace(object.file_id, file_.objects.size()).second) {
            complain(header, fmt::format("two objects have the id {}, as a bad merge leaves them", object.file_id));
        }
        file_.objects.push_back(std::move(object));
    }

    /// Unity ends every line, but an editor may drop the last line end; so the object must also lack something.
    void check_ending() {
        if (file_.objects.empty() || !ends_in_mid_line()) {
            return;
        }
        const Object& last = file_.objects.back();
        if (std::ranges::any_of(file_.objects, [&](const Object& other) {
                return other.class_id == last.class_id && stops_short_of(last.fields, other.fields) &&
                       last.fields["m_Script"]["guid"].text == other.fields["m_Script"]["guid"].text;
            })) {
            complain_of_cut();
        }
    }

    const SourceFile& source_;
    std::string_view text_;
    UnityFile file_;
};

} // namespace

const Yaml* Yaml::find(std::string_view name) const {
    const auto found = is == Is::Map ? std::ranges::find(items, name, &Yaml::key) : items.end();
    return found == items.end() ? nullptr : &*found;
}

const Yaml& Yaml::operator[](std::string_view name) const {
    static const Yaml absent;
    const Yaml* found = find(name);
    return found != nullptr ? *found : absent;
}

std::optional<Reference> Yaml::reference() const {
    const Yaml* id = find("fileID");
    return id != nullptr ? std::optional(Reference{id->text, (*this)["guid"].text}) : std::nullopt;
}

const Object* UnityFile::find(const std::string& file_id) const {
    const auto found = by_id.find(file_id);
    return found == by_id.end() ? nullptr : &objects[found->second];
}

UnityFile read_unity_file(const SourceFile& file) { return ObjectReader(file).read(); }

std::optional<Yaml> read_plain_yaml(std::string_view text) {
    try {
        return YamlParser(text, 0).parse();
    } catch (const Damage&) {
        return std::nullopt;
    }
}

bool stops_short_of(const Yaml& cut, const Yaml& whole) {
    return cut.items.size() < whole.items.size() &&
           std::ranges::equal(cut.items, std::span(whole.items).first(cut.items.size()), {}, &Yaml::key, &Yaml::key);
}

} // namespace plotc::unity
