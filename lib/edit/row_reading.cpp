#include "edit/row_reading.hpp"

#include "base/unicode.hpp"
#include "sema/literals.hpp"
#include "sema/order_words.hpp"
#include "sema/speech.hpp"

namespace plotc::rows {
namespace {

/// A part of an expression. It has comparisons if it is no more than those.
struct Operand {
    Slice slice;
    Condition condition;
};

/// Works through postfix terms, and keeps where each operand was written.
class OperandReader {
  public:
    OperandReader(const Setting& setting, const SourceFile& file) : setting_(setting), file_(file) {}

    std::vector<Operand> read(std::span<const Term> terms) {
        for (const Term& term : terms) {
            if (term.is == Term::Is::Opening) {
                openings_.push_back(stack_.size());
            } else if (term.is == Term::Is::String || term.is == Term::Is::Call) {
                stack_.resize(openings_.back());
                openings_.pop_back();
                stack_.push_back({term.slice});
            } else if (term.is == Term::Is::Group) {
                stack_.back() = {term.slice};
            } else if (term.is == Term::Is::Operation) {
                operate(term);
            } else if (term.is <= Term::Is::Word) {
                stack_.push_back({term.slice, flag(term.slice, "true")});
            }
        }
        return std::move(stack_);
    }

  private:
    Condition flag(Slice name, const char* value) const {
        const std::optional<Type> type = setting_.type_of(file_.view(name));
        return type && type->kind == Kind::Bool ? Condition{{{std::string(file_.view(name)), "==", {value}}}}
                                                : Condition();
    }

    Condition compare(Slice name, std::string_view is, Slice value) const {
        std::optional<Type> type = setting_.type_of(file_.view(name));
        const bool is_about_case = is == "has" || is == "lacks";
        if (!type || is_about_case != (type->kind == Kind::Set)) {
            return {};
        }
        type->kind = is_about_case ? Kind::Enum : type->kind;
        return {
            {{std::string(file_.view(name)), std::string(is), read_expression(setting_, file_.view(value), *type)}}};
    }

    static Condition join(Condition left, Condition right, bool needs_all) {
        const auto fits = [&](const Condition& side) {
            return side.comparisons.size() == 1 || (!side.empty() && side.needs_all == needs_all);
        };
        if (!fits(left) || !fits(right)) {
            return {};
        }
        append(left.comparisons, std::move(right.comparisons));
        return {std::move(left.comparisons), needs_all};
    }

    void operate(const Term& term) {
        Operand right = std::move(stack_.back());
        if (term.op == Op::Not || term.op == Op::Negate) {
            stack_.back() = {term.slice, term.op == Op::Not ? flag(right.slice, "false") : Condition()};
            return;
        }
        stack_.pop_back();
        Operand left = std::move(stack_.back());
        Condition& result = (stack_.back() = {{left.slice.begin, term.slice.end}}).condition;
        if (term.op == Op::And || term.op == Op::Or) {
            result = join(std::move(left.condition), std::move(right.condition), term.op == Op::And);
        } else if (term.op == Op::In || term.op == Op::NotIn) {
            result = compare(right.slice, term.op == Op::In ? "has" : "lacks", left.slice);
        } else if (term.op >= Op::Equal && term.op <= Op::GreaterEqual) {
            result = compare(left.slice, trim(file_.view({left.slice.end, right.slice.begin})), right.slice);
        }
    }

    const Setting& setting_;
    const SourceFile& file_;
    std::vector<Operand> stack_;
    std::vector<std::size_t> openings_;
};

} // namespace

Words read_words(const SourceFile& file, const Ast& ast, Slice text, Range terms, bool opens_line) {
    Words words;
    std::uint32_t done = text.begin;
    const auto add_plain = [&](std::uint32_t end) {
        if (end > done) {
            words.push_back({unescape(file.view({done, end}), opens_line && done == text.begin)});
        }
    };
    int depth = 0;
    for (const Mark& mark : marks_in(ast, terms)) {
        if (mark.slice.begin < text.begin || mark.slice.end > text.end) {
            continue;
        }
        if (depth == 0) {
            add_plain(mark.slice.begin);
            done = mark.slice.begin;
        }
        depth += (mark.opens() ? 1 : 0) - (mark.closes() ? 1 : 0);
        if (depth == 0) {
            words.push_back({std::string(file.view({done + 1, mark.slice.end - 1})), true});
            done = mark.slice.end;
        }
    }
    add_plain(text.end);
    return words;
}

IdRange<ParameterId> parameters_of_link(const ScriptCards& cards, const std::string& target) {
    const ScriptCard* card = cards.find_card(target);
    const std::optional<Link> link =
        card != nullptr ? Link{none<InstanceId>, card->node} : cards.bundle.find_link(target);
    return link && link->is_place() ? cards.bundle.nodes[link->node].parameters : IdRange<ParameterId>();
}

const Signature* find_signature(const ScriptCards& cards, std::string_view command) {
    const CommandId* id = cards.story.names.commands.find(command);
    return id != nullptr ? &cards.bundle.commands[*id] : nullptr;
}

Slice link_target_in(const ScriptCards& cards, FileId file, const Statement& statement) {
    if (statement.body == Body::Jump) {
        return statement.name;
    }
    const SourceFile& source = cards.source(file);
    const bool is_play =
        statement.body == Body::Command && statement.parts.size() == 1 && source.view(statement.name) == "Play";
    const Signature* play = is_play ? find_signature(cards, "Play") : nullptr;
    if (play == nullptr || !play->built_in) {
        return {};
    }
    const Argument& argument = cards.find_file(file)->ast->arguments[statement.parts.begin];
    const std::string_view written = source.view(argument.slice);
    return source.slice_of(argument.call.empty() ? written : trim(written.substr(0, written.find('('))));
}

RowReader::RowReader(const ScriptCards& cards, const ScriptCard& card)
    : setting_{cards, card.file, card.node}, file_(cards.source(card.file)), ast_(*cards.find_file(card.file)->ast) {
    for (const StepId id : card.node == none<NodeId> ? IdRange<StepId>() : cards.bundle.nodes[card.node].steps) {
        const Step& step = cards.bundle.steps[id];
        if (step.action == Action::Line || step.action == Action::Option || step.action == Action::Command ||
            step.follows_link()) {
            steps_.emplace_back(cards.story.steps[id].span.begin, id);
        }
    }
    std::ranges::sort(steps_);
}

std::optional<StepId> RowReader::step_in(Slice text) const {
    const auto found = std::ranges::lower_bound(steps_, std::pair(text.begin, StepId{}));
    return found != steps_.end() && found->first < text.end ? std::optional(found->second) : std::nullopt;
}

SpeakerId RowReader::speaker_in(Slice text) const {
    const std::optional<StepId> id = step_in(text);
    const Step step = id ? setting_.cards.bundle.steps[*id] : Step();
    return step.action == Action::Line || step.action == Action::Option ? step.speaker() : none<SpeakerId>;
}

Slice RowReader::words_in(Slice text) const {
    const std::optional<StepId> id = step_in(text);
    return {std::min<std::uint32_t>(text.end, text.begin + (id ? setting_.cards.story.steps[*id].words : 0U)),
            text.end};
}

Content RowReader::line_of(const Statement& statement) const {
    const SpeakerId speaker = speaker_in(statement.text);
    if (speaker == none<SpeakerId>) {
        return {Content::Is::Line, "", read_words(file_, ast_, statement.text, statement.parts, true)};
    }
    Content line{Content::Is::Line, setting_.cards.bundle.speakers[speaker].name,
                 read_words(file_, ast_, words_in(statement.text), statement.parts, false)};
    if (const std::optional<Speech> speech = split_speech(file_.view(statement.text));
        speech && !speech->direction.empty()) {
        line.direction = read_words(file_, ast_, file_.slice_of(speech->direction), statement.parts, false);
    }
    return line;
}

Content RowReader::link_of(Slice target, Range call, bool plays) const {
    Content link{Content::Is::Link, setting_.read_link(file_.view(target))};
    link.plays = plays;
    if (file_.view(target).starts_with('{') || file_.view(target).starts_with('"')) {
        return {Content::Is::Other};
    }
    if (call.empty() || ast_.terms[call.end - 1].is != Term::Is::Call) {
        return link;
    }
    const IdRange<ParameterId> parameters = parameters_of_link(setting_.cards, link.name);
    for (const Operand& given : OperandReader(setting_, file_).read(Range{call.begin, call.end - 1}.of(ast_.terms))) {
        const auto position = static_cast<std::uint32_t>(link.arguments.size());
        const Type type = position < parameters.size()
                              ? setting_.cards.bundle.parameters[following(parameters.first, position)].type
                              : Type();
        link.arguments.emplace_back(read_expression(setting_, file_.view(given.slice), type));
    }
    return link;
}

Content RowReader::command_of(const Statement& statement) const {
    Content command{Content::Is::Command, normal_name(file_.view(statement.name))};
    const Signature* signature = find_signature(setting_.cards, command.name);
    const std::span<const Argument> arguments = statement.parts.of(ast_.arguments);
    // Only the compiler can tell a full-width comma that separates from one in the words.
    if (signature == nullptr || arguments.size() > signature->parameters.size() ||
        std::ranges::any_of(arguments, &Argument::after_wide_comma) ||
        std::ranges::any_of(arguments, [](const Argument& argument) { return !argument.call.empty(); })) {
        return {Content::Is::Other};
    }
    for (const Argument& argument : arguments) {
        const Type& type = signature->parameters[command.arguments.size()].type;
        command.arguments.push_back(argument.slice.empty() ? std::nullopt
                                                           : std::optional(read_argument(setting_, argument, type)));
    }
    return command;
}

Content RowReader::content_of(const Statement& statement) const {
    if (const Slice target = link_target_in(setting_.cards, setting_.file, statement); !target.empty()) {
        const bool plays = statement.body == Body::Command;
        return link_of(target, plays ? ast_.arguments[statement.parts.begin].call : statement.parts, plays);
    }
    switch (statement.body) {
    case Body::Prose: return line_of(statement);
    case Body::Command: return command_of(statement);
    case Body::Assignment: {
        Content assignment{Content::Is::Assignment, normal_name(file_.view(statement.name))};
        const std::string_view rest = file_.view({statement.name.end, statement.text.end});
        Type type = setting_.type_of(assignment.name).value_or(Type());
        assignment.assigns = statement.assigns;
        type.kind = type.kind == Kind::Set && statement.assigns != Op::Done ? Kind::Enum : type.kind;
        assignment.arguments.emplace_back(read_expression(setting_, rest.substr(rest.find('=') + 1), type));
        return assignment;
    }
    case Body::Order: return {Content::Is::Order, std::string(word_of(order_in(file_.view(statement.text))))};
    case Body::Nothing: return {Content::Is::Block};
    case Body::Separator: return {Content::Is::Separator};
    default: return {Content::Is::Broken};
    }
}

RowGuard RowReader::guard_of(const Statement& statement) const {
    if (statement.condition.empty() || statement.body == Body::Broken) {
        return {statement.body == Body::Broken ? Guard::None : statement.guard};
    }
    Operand whole = OperandReader(setting_, file_).read(statement.condition.of(ast_.terms)).back();
    whole.condition.code = whole.condition.empty() ? file_.view(whole.slice) : "";
    return {statement.guard, std::move(whole.condition)};
}

} // namespace plotc::rows
