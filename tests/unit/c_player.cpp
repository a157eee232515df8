#include "c_player.hpp"

#include <algorithm>
#include <stdexcept>

namespace plotc::test {
namespace {

std::vector<std::string> texts_of(plotc_strings texts) {
    std::vector<std::string> all(texts.count);
    std::ranges::transform(std::span(texts.items, texts.count), all.begin(), text_of);
    return all;
}

/// No script can put a zero byte in a name, but the tests' damaged bundles do.
const char* name_for_c(const std::string& name) {
    if (name.find('\0') != std::string::npos) {
        throw std::invalid_argument("C cannot spell this name");
    }
    return name.c_str();
}

Value value_from_c(const plotc_value& value) {
    switch (value.kind) {
    case PLOTC_BOOL: return value.integer != 0;
    case PLOTC_INT: return value.integer;
    case PLOTC_FLOAT: return value.numbers[0];
    case PLOTC_VEC2: return Vec2{value.numbers[0], value.numbers[1]};
    case PLOTC_VEC3: return Vec3{value.numbers[0], value.numbers[1], value.numbers[2]};
    default: return text_of(value.text);
    }
}

std::vector<Value> values_from_c(const plotc_value* values, std::size_t count) {
    std::vector<Value> all(count);
    std::ranges::transform(std::span(values, count), all.begin(), value_from_c);
    return all;
}

/// `text` holds what the result points to.
plotc_value value_for_c(const Bundle& bundle, const Value& value, std::string& text) {
    constexpr std::array<plotc_kind, std::variant_size_v<Value>> kinds{
        PLOTC_BOOL, PLOTC_INT,  PLOTC_FLOAT, PLOTC_STRING, PLOTC_STRING,
        PLOTC_ENUM, PLOTC_VEC2, PLOTC_VEC3,  PLOTC_LINK,   PLOTC_SET};
    plotc_value made{kinds.at(value.index())};
    if (made.kind == PLOTC_BOOL || made.kind == PLOTC_INT) {
        made.integer = made.kind == PLOTC_INT ? as<std::int32_t>(value) : (as<bool>(value) ? 1 : 0);
    } else if (made.kind == PLOTC_FLOAT) {
        made.numbers[0] = as<float>(value);
    } else if (made.kind == PLOTC_VEC2) {
        std::ranges::copy(as<Vec2>(value), made.numbers);
    } else if (made.kind == PLOTC_VEC3) {
        std::ranges::copy(as<Vec3>(value), made.numbers);
    } else {
        text = to_text(bundle, value);
        made.text = {text.data(), text.size()};
    }
    return made;
}

std::vector<plotc_value> values_for_c(const Bundle& bundle, std::span<const Value> values,
                                      std::list<std::string>& texts) {
    std::vector<plotc_value> made;
    for (const Value& value : values) {
        made.push_back(value_for_c(bundle, value, texts.emplace_back()));
    }
    return made;
}

Line line_from_c(const plotc_line* from) {
    Line line{text_of(from->id),
              from->speaker != nullptr ? std::optional(text_of(*from->speaker)) : std::nullopt,
              text_of(from->shown_name),
              from->by_player,
              text_of(from->direction),
              text_of(from->text),
              texts_of(from->tags),
              text_of(from->locale),
              {},
              from->position};
    line.spent = from->spent;
    for (const plotc_mark& mark : std::span(from->marks, from->mark_count)) {
        line.marks.push_back({text_of(mark.name), mark.start, mark.length});
        for (const plotc_property& property : std::span(mark.properties, mark.property_count)) {
            line.marks.back().properties.emplace_back(text_of(property.key), text_of(property.value));
        }
    }
    return line;
}

std::vector<Line> lines_from_c(plotc_lines from) {
    std::vector<Line> lines(from.count);
    std::ranges::transform(std::span(from.items, from.count), lines.begin(), line_from_c);
    return lines;
}

Event event_from_c(const plotc_event& event) {
    switch (event.kind) {
    case PLOTC_LINE: return line_from_c(event.line);
    case PLOTC_MENU: return Menu{lines_from_c(event.menu->options), lines_from_c(event.menu->locked)};
    case PLOTC_COMMAND:
        return Command{{},
                       text_of(event.command->id),
                       text_of(event.command->name),
                       values_from_c(event.command->arguments, event.command->argument_count),
                       texts_of(event.command->tags),
                       {},
                       text_of(event.command->text)};
    case PLOTC_FAULTED: return Faulted{text_of(event.fault->message)};
    default: return Ended{};
    }
}

} // namespace

void require_ok(plotc_status status) {
    switch (status) {
    case PLOTC_OK: return;
    case PLOTC_BAD_ARGUMENT: throw std::invalid_argument(plotc_last_error());
    case PLOTC_BAD_BUNDLE: throw BundleError(plotc_last_error());
    case PLOTC_BAD_SAVE: throw SaveError(plotc_last_error());
    default: throw std::runtime_error(plotc_last_error());
    }
}

std::string text_of(plotc_string text) {
    if (text.data == nullptr || text.data[text.size] != '\0') {
        throw std::runtime_error("a string is not one that C can print");
    }
    return {text.data, text.size};
}

void CStory::load(std::string_view bytes) {
    plotc_bundle* loaded = nullptr;
    require_ok(plotc_bundle_load(bytes.data(), bytes.size(), &loaded));
    handle.reset(loaded);
    bundle = load_bundle(std::string(bytes));
}

std::string CStory::list_overridable(const std::string& graph) const {
    const auto all = result_of<plotc_overridables>(plotc_bundle_overridables, handle.get(), name_for_c(graph));
    std::string text;
    for (const plotc_overridable* each : std::span(all->items, all->count)) {
        text +=
            text_of(each->name) + '|' + text_of(each->command) + '|' + text_of(each->type) + '|' +
            (each->is_required ? "required"
                               : (each->value != nullptr ? to_text(bundle, value_from_c(*each->value)) : "varies")) +
            '\n';
    }
    return text;
}

CPlayer::CPlayer(CStory& story, std::uint64_t seed) : story_(story) {
    plotc_player* made = nullptr;
    require_ok(plotc_player_new(story.handle.get(), seed, &made));
    player_.reset(made);
}

void CPlayer::start(const std::string& link, std::span<const Value> arguments) {
    std::list<std::string> texts;
    const std::vector<plotc_value> values = values_for_c(story_.bundle, arguments, texts);
    require_ok(values.empty() ? plotc_player_start(handle(), name_for_c(link))
                              : plotc_player_start_with(handle(), name_for_c(link), values.data(), values.size()));
}

void CPlayer::start(Link /*link*/) { require_ok(plotc_player_restart(handle())); }

void CPlayer::start(const std::string& link, const std::string& key, std::span<const Setting> settings,
                    std::span<const Value> arguments) {
    std::list<std::string> texts;
    std::vector<plotc_setting> given;
    for (const Setting& setting : settings) {
        given.push_back({name_for_c(setting.name), value_for_c(story_.bundle, setting.value, texts.emplace_back())});
    }
    const std::vector<plotc_value> values = values_for_c(story_.bundle, arguments, texts);
    require_ok(values.empty()
                   ? plotc_player_start_keyed(handle(), name_for_c(link), name_for_c(key), given.data(), given.size())
                   : plotc_player_start_keyed_with(handle(), name_for_c(link), name_for_c(key), given.data(),
                                                   given.size(), values.data(), values.size()));
}

Event CPlayer::next() {
    story_.last_event = result_of<plotc_event>(plotc_player_next, handle());
    return event_from_c(*story_.last_event);
}

void CPlayer::choose(std::size_t index) { require_ok(plotc_player_choose(handle(), index)); }

CBark CPlayer::start_bark(const std::string& link, const std::string& key) {
    plotc_bark* bark = nullptr;
    require_ok(plotc_player_start_bark(handle(), name_for_c(link), key.empty() ? nullptr : name_for_c(key), nullptr, 0,
                                       nullptr, 0, &bark));
    return {bark, plotc_bark_free};
}

Event CPlayer::next(CBark& bark) {
    story_.last_event = result_of<plotc_event>(plotc_player_next_bark, handle(), bark.get());
    return event_from_c(*story_.last_event);
}

void CPlayer::watch(Player::Watcher watcher) {
    watcher_ = std::move(watcher);
    const auto tell = [](void* user, const char* variable, const plotc_value* value) {
        (*static_cast<const Player::Watcher*>(user))(variable, value_from_c(*value));
    };
    require_ok(plotc_player_watch(handle(), tell, &watcher_));
}

bool CPlayer::set_locale(const std::string& name) {
    bool is_found = false;
    require_ok(plotc_player_set_locale(handle(), name_for_c(name), &is_found));
    return is_found;
}

std::string CPlayer::locale() const { return text_of(*result_of<plotc_string>(plotc_player_locale, handle())); }

std::vector<std::string> CPlayer::locales() const {
    return texts_of(*result_of<plotc_strings>(plotc_bundle_locales, story_.handle.get()));
}

Event CPlayer::translate(const Event& /*event*/) {
    story_.last_event = result_of<plotc_event>(plotc_player_translate, handle(), story_.last_event.get());
    return event_from_c(*story_.last_event);
}

void CPlayer::set_saliency(Saliency saliency) {
    require_ok(plotc_player_set_saliency(handle(), static_cast<plotc_saliency>(saliency)));
}

std::string CPlayer::get_text(const std::string& variable) {
    return text_of(*result_of<plotc_string>(plotc_player_get_text, handle(), name_for_c(variable)));
}

void CPlayer::set(const std::string& variable, const Value& value) {
    std::string text;
    const plotc_value given = value_for_c(story_.bundle, value, text);
    require_ok(plotc_player_set(handle(), name_for_c(variable), &given));
}

void CPlayer::provide(const std::string& function, Player::Function body) {
    const auto call_body = [](void* user, const plotc_value* arguments, std::size_t count, plotc_call* call) {
        const Provided& provided = *static_cast<const Provided*>(user);
        try {
            std::string text;
            const plotc_value result =
                value_for_c(provided.bundle, provided.body(values_from_c(arguments, count)), text);
            plotc_call_return(call, &result);
        } catch (const Fault& fault) {
            plotc_call_fail(call, fault.what());
        }
    };
    provided_.push_back({story_.bundle, std::move(body)});
    require_ok(plotc_player_provide(handle(), name_for_c(function), call_body, &provided_.back()));
}

bool CPlayer::report_state(const std::string& animator, std::int32_t hash) {
    bool is_known = false;
    require_ok(plotc_player_report_state(handle(), name_for_c(animator), hash, &is_known));
    return is_known;
}

std::string CPlayer::save() const { return text_of(*result_of<plotc_string>(plotc_player_save, handle())); }

std::string CPlayer::save_on_line() const {
    return text_of(*result_of<plotc_string>(plotc_player_save_on_line, handle()));
}

Loaded CPlayer::load(std::string_view json) {
    const auto report = result_of<plotc_loaded>(plotc_player_load, handle(), json.data(), json.size());
    Loaded loaded{{}, report->can_restart ? std::optional(Link()) : std::nullopt};
    for (const plotc_loss& loss : std::span(report->losses, report->loss_count)) {
        loaded.losses.push_back({static_cast<Loss::Of>(loss.kind), text_of(loss.name), text_of(loss.message)});
    }
    return loaded;
}

} // namespace plotc::test
