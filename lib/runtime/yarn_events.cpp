#include "runtime/yarn_events.hpp"

#include "plotc/yarn.hpp"

namespace plotc {

std::string fill_as_yarn(const Bundle& bundle, std::string_view pattern, Worded& arguments) {
    arguments.wordings.resize(arguments.values.size());
    for (std::size_t i = 0; i < arguments.values.size(); ++i) {
        if (const Value& value = arguments.values[i];
            std::holds_alternative<bool>(value) || std::holds_alternative<float>(value)) {
            arguments.wordings[i] = std::make_shared<const Wording>(Wording{yarn_text(bundle, value)});
        }
    }
    return fill(bundle, pattern, arguments.values, bundle.source_locale,
                [&](std::size_t index) { return yarn_text(bundle, arguments.values[index]); });
}

void read_line_markup(Line& line) {
    if (line.dialect == Line::Dialect::Own) {
        return;
    }
    const bool finds_speaker = line.dialect == Line::Dialect::YarnWithSpeakerInText;
    MarkedText marked = read_markup(line.text, line.locale, finds_speaker);
    line.text = std::move(marked.text);
    line.marks = std::move(marked.marks);
    if (finds_speaker) {
        line.speaker = std::move(marked.speaker);
        line.shown_name = line.speaker.value_or("");
    }
}

void split_text_command(Command& command) {
    command.text = as<std::string>(command.arguments.at(0));
    command.arguments.clear();
    command.wordings.clear();
    std::vector<CommandWord> words = split_command(command.text);
    for (CommandWord& word : words) {
        if (&word == words.data()) {
            command.name = std::move(word.text);
        } else {
            command.arguments.emplace_back(std::move(word.text));
        }
    }
}

void keep_most_salient(const Bundle& bundle, const State& state, InstanceId instance, std::vector<Offer>& open) {
    const Saliency saliency = state.saliency;
    if (saliency == Saliency::Random) {
        return;
    }
    const auto rank = [&](const Offer& offer) {
        const std::int32_t* picks = counts_picks(saliency) ? state.picks.find(instance, offer.step) : nullptr;
        const std::int64_t priority = saliency == Saliency::First ? 0 : bundle.steps[offer.step].priority();
        return std::pair(picks != nullptr ? *picks : 0, -priority);
    };
    const auto best = rank(*std::ranges::min_element(open, {}, rank));
    std::erase_if(open, [&](const Offer& offer) { return rank(offer) != best; });
    if (saliency != Saliency::RandomBestLeastRecentlyViewed) {
        open.resize(1);
    }
}

} // namespace plotc
