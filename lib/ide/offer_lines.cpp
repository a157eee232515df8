// Speakers and commands, and words that the story has used before.
#include "ide/offers.hpp"
#include "sema/speech.hpp"

namespace plotc::ide::typing {
namespace {

/// How far from the cursor the file is looked at, to go on as it is written.
constexpr std::size_t nearby_bytes = 4096;

std::string_view text_around(const Surroundings& around) {
    return around.buffer.text.substr(around.cursor - std::min<std::size_t>(around.cursor, nearby_bytes),
                                     2 * nearby_bytes);
}

bool starts_with_colon(std::string_view text) { return text.starts_with(':') || text.starts_with("："); }

struct SpeakerUse {
    std::uint32_t lines = 0;
    bool has_option = false;
};

Table<SpeakerId, SpeakerUse> uses_of_speakers(const Bundle& bundle) {
    Table<SpeakerId, SpeakerUse> uses(bundle.speakers.size());
    for (const Step& step : bundle.steps) {
        if ((step.action == Action::Line || step.action == Action::Option) && uses.contains(step.speaker())) {
            ++uses[step.speaker()].lines;
            uses[step.speaker()].has_option |= step.action == Action::Option;
        }
    }
    return uses;
}

/// An option is often one word and then Enter, as in `* Wait`, which must not become `* Waiter: `. So only those who
/// have spoken an option are offered there. Yarn takes all before any colon for a speaker, so one that is not declared
/// must look like a name, or have spoken twice.
bool is_worth_offering(const Offering& offering, SpeakerId id, const SpeakerUse& use) {
    const Story& story = offering.around.story;
    const Speaker& speaker = story.bundle.speakers[id];
    const std::string_view typed = offering.offers.typed();
    if (offering.reading.is_option && !use.has_option && !(typed.empty() && speaker.is_player)) {
        return false;
    }
    if (raw(id) < story.known_speakers) {
        return use.lines > 0 || story.declared_at(Symbol::Is::Speaker, raw(id)).exists() ||
               (typed.empty() && !offering.around.is_yarn());
    }
    const bool is_being_typed =
        use.lines == 1 && speaker.name == std::string_view(typed.data(), offering.following.data());
    return speaker.name.find_first_of("<[") == std::string::npos && !is_being_typed &&
           (use.lines > 1 || (offering.around.is_yarn() && looks_like_name(speaker.name)));
}

CompletionItem speaker_item(const Offering& offering, SpeakerId id) {
    const std::string& name = offering.around.bundle.speakers[id].name;
    CompletionItem item =
        described_item(name, Offered::Speaker, describe(offering.around.compilation, {Symbol::Is::Speaker, raw(id)}));
    const std::string_view following = trim(offering.following);
    if (!starts_with_colon(following) && !following.starts_with('(') && !following.starts_with("（")) {
        const bool has_wide_colon = offering.around.section == Section::Node &&
                                    text_around(offering.around).find(name + "：") != std::string_view::npos;
        item.parts.front().text += has_wide_colon ? "：" : (offering.following.starts_with(' ') ? ":" : ": ");
    }
    return item;
}

CompletionItem command_item(const Offering& offering, const std::string& name) {
    const Surroundings& around = offering.around;
    const std::optional<Callable> command = find_command(around, name);
    if (!command) {
        return plain_item(name, Offered::Command, "used elsewhere in the story");
    }
    CompletionItem item = described_item(name, Offered::Command, command->description);
    const std::string_view following = trim(offering.following);
    if (around.is_yarn()) {
        if (following.empty() || following.starts_with('>')) {
            add_placeholders(item, *command, " ", " ", "");
        }
    } else if (around.section != Section::Test && !starts_with_colon(following)) {
        const bool is_tight =
            around.section == Section::Cutscene && text_around(around).find(": ") == std::string_view::npos;
        add_placeholders(item, *command, is_tight ? ":" : ": ", is_tight ? "," : ", ", "");
    }
    return item;
}

/// Takes the first word off the text of a Yarn command.
std::string_view pop_word(std::string_view& text) {
    const std::size_t closer = text.starts_with('"') ? text.find('"', 1) : (text.starts_with('{') ? text.find('}') : 0);
    const std::string_view word = text.substr(0, text.find_first_of(" \t", closer));
    text.remove_prefix(std::min(text.find_first_not_of(" \t", word.size()), text.size()));
    return word;
}

/// A Yarn story need not declare its commands, and then its other lines are all that there is to go by. `pick` gives
/// the word of a command's text that is wanted, or an empty one.
template <class Pick> NameSet words_used_in_yarn(const Offering& offering, Pick pick) {
    const Surroundings& around = offering.around;
    const std::uint32_t own_line = around.compiled_line();
    NameSet used;
    for (const yarn::Script& script : around.compilation.yarn_scripts) {
        const SourceFile& file = around.compilation.project.sources[script.file];
        for (const yarn::Statement& statement : script.statements) {
            const bool is_command = statement.is == yarn::Statement::Is::Command && !statement.is_unread;
            const std::string_view word = is_command ? pick(file.view(statement.text)) : std::string_view();
            if (!word.empty() && offering.offers.fits(word) && word.find('{') == std::string_view::npos &&
                !used.contains(word) && !is_on_line(around, own_line, {script.file, statement.text})) {
                used.add(word);
            }
        }
    }
    return used;
}

/// The words that are the same whenever it is shown, from its start.
std::string_view fixed_words(const Story& story, StepId option, GraphId graph) {
    const Bundle& bundle = story.bundle;
    TextId text = bundle.steps[option].text;
    if (bundle.steps[option].action == Action::LinkOption) {
        const std::optional<Link> target = story.target_of(option, InstanceId{raw(graph)});
        for (const StepId id : target && target->is_place() ? bundle.nodes[target->node].steps : IdRange<StepId>()) {
            text = text == none<TextId> ? bundle.steps[id].text : text;
        }
    }
    const std::string_view pattern = bundle.texts.contains(text) ? bundle.texts[text].pattern : "";
    const std::size_t end =
        std::min(pattern.find_first_of(bundle.is_yarn(graph) ? "{\\[\n" : "{\\\n"), pattern.find(" //"));
    return pattern.starts_with('#') || pattern.starts_with('@') ? "" : trim(pattern.substr(0, end));
}

} // namespace

void offer_speakers(const Offering& offering) {
    const Surroundings& around = offering.around;
    std::optional<Table<SpeakerId, SpeakerUse>> uses;
    for (const SpeakerId id : around.bundle.speakers.ids()) {
        const std::string& name = around.bundle.speakers[id].name;
        if (!offering.offers.fits(name, Matching::Start)) {
            continue;
        }
        if (!uses) {
            uses = uses_of_speakers(around.bundle);
        }
        if (is_worth_offering(offering, id, (*uses)[id])) {
            const std::string_view scene =
                around.above.substr(around.above.size() - std::min(around.above.size(), nearby_bytes));
            const int rank = scene.find(name) != std::string_view::npos ? 0 : ((*uses)[id].lines > 0 ? 1 : 2);
            offering.offers.add(
                name, rank, [&offering, id] { return speaker_item(offering, id); }, Matching::Start);
        }
    }
}

void offer_commands(const Offering& offering) {
    const Surroundings& around = offering.around;
    const Project& project = around.compilation.project;
    const auto offer = [&](const std::string& name, int rank) {
        if (offering.offers.fits(name)) {
            offering.offers.add(name, rank, [&offering, name] { return command_item(offering, name); });
        }
    };
    bool declares_commands = !project.yarn_definitions.commands.empty();
    for (const CommandId id : around.names.commands.values()) {
        const Signature& command = around.bundle.commands[id];
        declares_commands |= !command.built_in;
        if (!command.built_in || !(around.is_yarn() || (around.section == Section::Test && command.name == "Play"))) {
            offer(command.name, command.built_in ? 2 : 1);
        }
    }
    if (!around.is_yarn() && !(around.section == Section::Test && around.bundle.has_yarn())) {
        return;
    }
    offer("wait", 1);
    for (const yarn::Definitions* defined : {&project.yarn_definitions, &project.host.defined}) {
        for (const yarn::Definition& command : defined->commands) {
            offer(command.name, 1);
        }
    }
    if (!declares_commands && !project.host.knows_all_commands) {
        const NameSet used = words_used_in_yarn(offering, [](std::string_view text) { return pop_word(text); });
        for (const std::string& name : used.all()) {
            offer(name, 2);
        }
    }
}

void offer_yarn_words(const Offering& offering) {
    const Reading& reading = offering.reading;
    const NameSet used = words_used_in_yarn(offering, [&](std::string_view text) {
        std::string_view word = pop_word(text);
        if (word != reading.command) {
            return std::string_view();
        }
        for (std::uint32_t i = 0; i <= reading.position; ++i) {
            word = pop_word(text);
        }
        // A number, or a sentence in quotes, is no name that would be used again.
        return is_name_start(first_point(word).value) ? word : std::string_view();
    });
    for (const std::string& word : used.all()) {
        offering.offers.add(word, 0, [word] { return plain_item(word, Offered::Text, "used elsewhere in the story"); });
    }
}

void offer_option_texts(const Offering& offering) {
    const Surroundings& around = offering.around;
    for (const NodeId id : around.bundle.nodes.ids()) {
        const Node& node = around.bundle.nodes[id];
        for (const StepId step : node.steps) {
            const Action action = around.bundle.steps[step].action;
            if (action == Action::Option || action == Action::LinkOption) {
                const std::string_view words = fixed_words(around.story, step, node.graph);
                const auto make = [&around, words, id] {
                    return plain_item(words, Offered::Text, "in " + around.bundle.spell(Link{none<InstanceId>, id}));
                };
                offering.offers.add(words, node.graph == around.graph ? 0 : 1, make, Matching::Start);
            }
        }
    }
}

} // namespace plotc::ide::typing
