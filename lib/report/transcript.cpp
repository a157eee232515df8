#include "report/transcript.hpp"

#include "base/unicode.hpp"

#include <cmath>
#include <fmt/core.h>

namespace plotc {
namespace {

class JsonEvent {
  public:
    JsonEvent(const Bundle& bundle, JsonWriter& json) : bundle_(bundle), json_(json) {}

    void operator()(const Line& line) {
        json_.string("line");
        write(line);
    }

    void operator()(const Menu& menu) {
        json_.string("options");
        write("options", menu.options);
        write("locked", menu.locked);
    }

    void operator()(const Command& command) {
        json_.string("command").key("name").string(command.name).key("args").begin_array();
        for (const Value& argument : command.arguments) {
            write(argument);
        }
        json_.end().key("id").string(command.id).key("tags").strings(command.tags);
        if (!command.text.empty()) {
            json_.key("text").string(command.text);
        }
    }

    void operator()(const Faulted& fault) { json_.string("fault").key("message").string(fault.message); }
    void operator()(const Ended& /*end*/) { json_.string("end"); }

  private:
    void write(const Line& line) {
        json_.key("id").string(line.id).key("speaker");
        line.speaker ? json_.string(*line.speaker) : json_.null();
        json_.key("text").string(line.text).key("tags").strings(line.tags);
        if (line.speaker) {
            json_.key("shown_name").string(line.shown_name);
        }
        if (!line.direction.empty()) {
            json_.key("direction").string(line.direction);
        }
        if (!line.locale.empty()) {
            json_.key("locale").string(line.locale);
        }
        if (!line.marks.empty()) {
            write_marks(line);
        }
    }

    /// Places count code points, as columns do.
    void write_marks(const Line& line) {
        const std::string_view text = line.text;
        json_.key("marks").begin_array();
        for (const Marker& mark : line.marks) {
            json_.begin_object().key("name").string(mark.name);
            json_.key("start").number(count_points(text.substr(0, mark.start)));
            json_.key("length").number(count_points(text.substr(mark.start, mark.length)));
            json_.key("properties").begin_object();
            for (const auto& [key, value] : mark.properties) {
                json_.key(key).string(value);
            }
            json_.end().end();
        }
        json_.end();
    }

    void write(std::string_view key, const std::vector<Line>& options) {
        json_.key(key).begin_array();
        for (const Line& option : options) {
            json_.begin_object();
            write(option);
            if (option.dialect != Line::Dialect::Own) {
                json_.key("position").number(option.position);
            }
            if (option.spent) {
                json_.key("spent").boolean(true);
            }
            json_.end();
        }
        json_.end();
    }

    void write(std::span<const float> vector) {
        json_.begin_array();
        for (const float component : vector) {
            json_.literal(to_text(component));
        }
        json_.end();
    }

    void write(const Value& value) {
        if (const auto* vec2 = std::get_if<Vec2>(&value)) {
            write(std::span<const float>(*vec2));
        } else if (const auto* vec3 = std::get_if<Vec3>(&value)) {
            write(std::span<const float>(*vec3));
        } else if (const auto* set = std::get_if<SetValue>(&value)) {
            json_.begin_array();
            for (const std::uint32_t index : set->cases) {
                json_.string(bundle_.enums[set->type].cases[index].name);
            }
            json_.end();
        } else if (std::holds_alternative<bool>(value) || std::holds_alternative<std::int32_t>(value) ||
                   (std::holds_alternative<float>(value) && std::isfinite(as<float>(value)))) {
            json_.literal(to_text(bundle_, value));
        } else {
            json_.string(to_text(bundle_, value));
        }
    }

    const Bundle& bundle_;
    JsonWriter& json_;
};

/// The next piece that a line may not be broken inside: a word with its spaces, or one character of Chinese.
std::string_view next_piece(std::string_view text) {
    const auto is_ideograph = [](char32_t c) { return c >= 0x3040 && c < 0xA000; };
    const CodePoint first = first_point(text);
    const std::string_view rest = trim_start(text.substr(first.size), [&](char32_t c) {
        return c != ' ' && !is_ideograph(c) && !(is_ideograph(first.value) && is_name_part(c));
    });
    return text.substr(0, text.size() - trim_start(rest, [](char32_t c) { return c == ' '; }).size());
}

class TextEvent {
  public:
    TextEvent(const Bundle& bundle, Paint paint, std::size_t width) : bundle_(bundle), paint_(paint), width_(width) {}

    std::string operator()(const Line& line) const {
        if (!line.speaker) {
            return wrap(line.text, 0, 0);
        }
        const std::string name = printable(line.shown_name);
        const std::string direction = line.direction.empty() ? "" : " (" + printable(line.direction) + ")";
        return paint_(line.by_player ? Paint::cyan : Paint::yellow, name) + paint_(Paint::dim, direction) + ": " +
               wrap(line.text, display_width(name + direction) + 2, 2);
    }

    std::string operator()(const Menu& menu) const {
        constexpr std::size_t indent = 5;
        std::string text =
            menu.options.empty() && !menu.locked.empty() ? paint_(Paint::dim, "  (no option is open)") + "\n" : "\n";
        auto locked = menu.locked.begin();
        const auto add_locked_before = [&](std::size_t position) {
            for (; locked != menu.locked.end() && locked->position < position; ++locked) {
                if (!locked->spent && std::ranges::count(locked->tags, "locked") > 0) {
                    std::string words = wrap(locked->text + " (locked)", indent, indent);
                    words.pop_back();
                    text += paint_(Paint::dim, "  -  " + words) + "\n";
                }
            }
        };
        for (std::size_t i = 0; i < menu.options.size(); ++i) {
            add_locked_before(menu.options[i].position);
            text += paint_(Paint::green, fmt::format("{:>3}. ", i + 1)) + wrap(menu.options[i].text, indent, indent);
        }
        add_locked_before(menu.options.size() + menu.locked.size());
        return text;
    }

    std::string operator()(const Command& command) const {
        if (!command.text.empty()) {
            return paint_(Paint::dim, printable("  <<" + command.text + ">>")) + "\n";
        }
        std::string text = "  @" + command.name;
        for (std::size_t i = 0; i < command.arguments.size(); ++i) {
            text += (i == 0 ? ": " : ", ") + argument_text(command, i);
        }
        return paint_(Paint::dim, printable(text)) + "\n";
    }

    std::string operator()(const Faulted& fault) const {
        const Link place{fault.place.instance, fault.place.node};
        return paint_(Paint::red, "fault") +
               printable(fmt::format(" in `{}`: {}", bundle_.spell(place), fault.message)) + "\n";
    }

    std::string operator()(const Ended& /*end*/) const { return paint_(Paint::dim, "(end)") + "\n"; }

  private:
    std::string argument_text(const Command& command, std::size_t index) const {
        const Type& type = bundle_.commands[command.command].parameters[index].type;
        if (type.kind == Kind::State) {
            const std::vector<AnimatorState>& states = bundle_.animators[AnimatorId{type.which}].states;
            if (const auto state =
                    std::ranges::find(states, as<std::int32_t>(command.arguments[index]), &AnimatorState::hash);
                state != states.end()) {
                return state->path;
            }
        }
        return to_text(bundle_, command.arguments[index]);
    }

    std::string wrap(std::string_view text, std::size_t column, std::size_t indent) const {
        std::string result;
        const auto break_line = [&] {
            result.erase(result.find_last_not_of(' ') + 1).append("\n").append(indent, ' ');
            column = indent;
        };
        for (bool is_first = true; is_first || !text.empty(); is_first = false) {
            if (!is_first) {
                text.remove_prefix(1);
                break_line();
            }
            std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(line.size());
            while (!line.empty()) {
                const std::string_view piece = next_piece(line);
                const std::string safe = printable(piece);
                if (width_ > 0 && column > indent && column + display_width(safe) > width_) {
                    break_line();
                }
                result += safe;
                column += width_ > 0 ? display_width(safe) : 0;
                line.remove_prefix(piece.size());
            }
        }
        return result + "\n";
    }

    const Bundle& bundle_;
    Paint paint_;
    std::size_t width_;
};

} // namespace

std::string event_as_json(const Bundle& bundle, const Event& event) {
    JsonWriter json;
    json.begin_object().key("event");
    std::visit(JsonEvent(bundle, json), event);
    return json.end().finish();
}

std::string event_as_text(const Bundle& bundle, const Event& event, Paint paint, std::size_t width) {
    return std::visit(TextEvent(bundle, paint, width), event);
}

} // namespace plotc
