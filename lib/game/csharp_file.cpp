#include "game/csharp_file.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace plotc::csharp {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool is_registering(std::string_view name) {
    return is_among(name, {"AddCommandHandler", "AddFunction", "RegisterFunction"});
}

/// Goes through the tokens once. It knows only as much of C# as it takes to tell a declaration from a call.
class FileReader {
  public:
    explicit FileReader(const SourceFile& file) : tokens_(file) {}

    FileFacts read() {
        note_types_of_variables();
        for (std::uint32_t index = 0; index < tokens_.size(); ++index) {
            while (!blocks_.empty() && index > tokens_.at(blocks_.back().opening).last) {
                blocks_.pop_back();
            }
            if (index == member_start_ && tokens_[index] == "[") {
                read_attributes(tokens_.inside(index));
                member_start_ = tokens_.after(index);
                index = member_start_ - 1;
            } else if (tokens_.is_name(index)) {
                read_name(index);
            } else {
                read_other(index);
            }
        }
        end_member(tokens_.size());
        facts_.is_unfinished = tokens_.is_unfinished;
        return std::move(facts_);
    }

  private:
    struct Block {
        std::uint32_t opening = 0;
        std::string_view owner;
        bool is_class = false;
    };

    struct Body {
        std::size_t method = 0;
        std::uint32_t end = 0; ///< Its closing brace. If it has none, it ends at the first `;` after this token.
    };

    std::string owner() const { return blocks_.empty() ? "" : std::string(blocks_.back().owner); }

    /// Scopes are not told apart: the first `Type name` in the file stands for each use of that name.
    void note_types_of_variables() {
        for (std::uint32_t index = 1; index < tokens_.size(); ++index) {
            const std::uint32_t type = index - (tokens_[index - 1] == "?" ? 2 : 1);
            if (tokens_.is_name(index) && tokens_.is_name(type) && !is_among(tokens_[type], {"return", "var", "out"}) &&
                is_among(tokens_[index + 1], {";", "=", ",", ")", "{", "=>"})) {
                types_.emplace(tokens_[index], tokens_[type]);
                if (tokens_[type] == "DialogueRunner") {
                    facts_.runners.emplace(tokens_[index]);
                }
            }
        }
    }

    /// An attribute that no method was found under still gives its name, if it has one.
    void end_member(std::uint32_t next) {
        member_start_ = next;
        std::ranges::move(std::exchange(attributes_, {}), std::back_inserter(facts_.registrations));
    }

    void read_other(std::uint32_t index) {
        const std::string_view text = tokens_[index];
        if (text == "{") {
            const std::string_view outer = blocks_.empty() ? "" : blocks_.back().owner;
            blocks_.push_back({index, coming_class_.empty() ? outer : coming_class_, !coming_class_.empty()});
        }
        if (text == "{" || text == "}" || text == ";") {
            coming_class_ = {};
            while (!bodies_.empty() && (index == bodies_.back().end || (text == ";" && index > bodies_.back().end))) {
                bodies_.pop_back();
            }
            end_member(index + 1);
        } else if (tokens_.at(index).is == Token::Is::String && index != asked_variable_) {
            const Spelling spelling = read_spelling(tokens_, {index, index + 1});
            const std::string_view whole = spelling.parts.front().text;
            const std::string_view name = take_while(whole, [](char32_t c) { return c == '$' || is_name_part(c); });
            // A `{` goes on to a value, as in `string.Format("$door_{0}", n)`.
            if (!name.empty() && (name == whole || whole[name.size()] == '{')) {
                facts_.name_literals.push_back(
                    {std::string(name), name == whole && spelling.parts.size() == 1 && tokens_[index + 1] != "+"});
            }
        }
    }

    void read_attributes(Run list) {
        for (const Run attribute : tokens_.split(list, ",")) {
            std::uint32_t name = attribute.begin;
            while (name + 1 < attribute.end && tokens_[name + 1] != "(") {
                ++name;
            }
            const bool is_function = is_among(tokens_[name], {"YarnFunction", "YarnFunctionAttribute"});
            is_generated_ |= tokens_[name] == "GeneratedCode";
            if (!is_function && !is_among(tokens_[name], {"YarnCommand", "YarnCommandAttribute"})) {
                continue;
            }
            Registration& added =
                attributes_.emplace_back(Registration{is_function, true, {{}, tokens_.at(name).slice}, owner()});
            for (const Run argument : tokens_.split(name + 1 < attribute.end ? tokens_.inside(name + 1) : Run(), ",")) {
                const bool is_other_property = tokens_[argument.begin + 1] == "=" && tokens_[argument.begin] != "Name";
                if (!is_other_property && tokens_[argument.begin] != "null") {
                    added.name = read_spelling(tokens_, argument);
                }
            }
        }
    }

    void read_name(std::uint32_t index) {
        const std::string_view name = tokens_[index];
        const std::uint32_t bracket = tokens_.after_type_arguments(index + 1);
        if (is_among(name, {"class", "struct", "interface"}) && tokens_.is_name(index + 1) &&
            !is_among(tokens_[index - 1], {":", ","})) {
            coming_class_ = tokens_[index + 1];
        } else if (tokens_[bracket] == "(") {
            is_declaration(index, bracket) ? read_method(index, bracket) : read_call(index, bracket);
        } else if (name == "string" || name == "String") {
            read_constants(index);
        } else {
            read_mention(index);
        }
    }

    void read_mention(std::uint32_t index) {
        const std::string_view name = tokens_[index];
        const std::string_view next = tokens_[index + 1];
        const bool is_changed =
            next == "=" || (is_among(next, {"+", "-", "*", "/", "|", "&", "^", "?"}) &&
                            (tokens_[index + 2] == "=" || (tokens_[index + 2] == next &&
                                                           (next == "+" || next == "-" || tokens_[index + 3] == "="))));
        if (is_changed && (!tokens_.is_name(index - 1) || tokens_[index - 1] == "else")) {
            facts_.assigned_members.emplace(name);
        }
        facts_.reads_start_node |= name == "startNode" && tokens_[index - 1] == "." && !is_changed;
        facts_.is_test |= name == "NUnit";
        const bool is_listened_to = is_among(name, {"onCommand", "onUnhandledCommand"}) &&
                                    tokens_[index + (next == "." ? 2 : 3)] == "AddListener";
        if (is_listened_to || (name == "CommandHandler" && is_changed) || name == "ICommandDispatcher") {
            facts_.catch_all = tokens_.at(index).slice;
        }
    }

    void read_constants(std::uint32_t type) {
        if (!is_among(tokens_[type - 1], {"const", "readonly"}) && tokens_[type - 2] != "readonly") {
            return;
        }
        Run list{std::max(type + 1, constants_end_), std::max(type + 1, constants_end_)};
        while (list.end < tokens_.size() && !is_among(tokens_[list.end], {";", "}"})) {
            list.end = tokens_.after(list.end);
        }
        constants_end_ = list.end;
        for (const Run one : tokens_.split(list, ",")) {
            if (one.size() > 2 && tokens_[one.begin + 1] == "=") {
                facts_.constants.push_back({std::string(tokens_[one.begin]), owner(), read_spelling(tokens_, one)});
            }
        }
    }

    bool is_declaration(std::uint32_t name, std::uint32_t bracket) const {
        const std::string_view before = tokens_[name - 1];
        const std::string_view next = tokens_[tokens_.after(bracket)];
        const bool follows_type = tokens_.is_name(name - 1) ? !is_among(before, {"new", "return", "await", "else"})
                                                            : is_among(before, {">", "]", "?"});
        const bool has_no_body = next == ";" && !blocks_.empty() && blocks_.back().is_class;
        return name > member_start_ && follows_type && !is_among(tokens_[name], {"delegate", "async", "static"}) &&
               (is_among(next, {"{", "=>", "where"}) || has_no_body);
    }

    void read_method(std::uint32_t name, std::uint32_t bracket) {
        Method method{std::string(tokens_[name]), owner(), read_parameters(tokens_, tokens_.inside(bracket)),
                      kind_of_type(tokens_, {member_start_, name})};
        method.slice = tokens_.at(name).slice;
        for (std::uint32_t index = member_start_; index < name; ++index) {
            method.is_static |= tokens_[index] == "static";
        }
        const Slice head = tokens_.slice_of(
            {member_start_ - std::min(member_start_, 1U), std::min(tokens_.after(bracket) + 1, tokens_.size())});
        const std::string_view text = tokens_.file.view(head);
        const std::size_t opening = tokens_.at(bracket).slice.begin - head.begin;
        method.is_vague =
            text.find("#el") != std::string_view::npos || text.find("#if", opening) != std::string_view::npos;
        for (Registration& attribute : attributes_) {
            attribute.method = method;
            if (attribute.name.parts.empty()) {
                attribute.name = {{{Spelling::Part::Is::Literal, method.name}}, method.slice};
            }
        }
        const std::uint32_t body = tokens_.after(bracket);
        bodies_.push_back({facts_.methods.size(), tokens_[body] == "{" ? tokens_.at(body).last : body - 1});
        facts_.methods.push_back(std::move(method));
        end_member(bracket);
    }

    void read_call(std::uint32_t name, std::uint32_t bracket) {
        const std::string_view called = tokens_[name];
        if (called == "TryGetValue") {
            asked_variable_ = bracket + 1;
        } else if (called == "SetAllVariables") {
            facts_.sets.push_back({{{Spelling::Part()}, tokens_.at(name).slice}, owner()});
        }
        if (!is_registering(called) && !is_among(called, {"SetValue", "StartDialogue"})) {
            return;
        }
        const std::vector<Run> arguments = tokens_.split(tokens_.inside(bracket), ",");
        if (arguments.empty() || (called != "StartDialogue" && arguments.size() < 2)) {
            return;
        }
        StoryCall call{read_spelling(tokens_, arguments.front()), owner()};
        const bool is_parameter = mark_parameters(call.argument) && call.argument.parts.size() == 1;
        if (called == "StartDialogue") {
            read_receiver(call, name);
            facts_.starts.push_back(std::move(call));
        } else if (called == "SetValue") {
            if (is_generated_ && !blocks_.empty() && tokens_[member_start_] == "set") {
                call.property = tokens_[blocks_.back().opening - 1];
            }
            facts_.sets.push_back(std::move(call));
        } else if (!is_parameter || facts_.methods[bodies_.back().method].name != called) {
            // A method that only hands its arguments on has the same name, so its callers are read in its place.
            Registration& added = facts_.registrations.emplace_back(
                Registration{called != "AddCommandHandler", false, std::move(call.argument), owner()});
            read_types(added, name + 1, added.is_function);
            read_handler(added, arguments.size() == 2 ? arguments[1] : Run());
        }
    }

    /// A parameter hides a constant of its name. Gives whether there was any.
    bool mark_parameters(Spelling& spelling) const {
        constexpr std::size_t deepest = 8; // Local functions lie inside their method.
        bool has_any = false;
        for (const Body& body : std::span(bodies_).last(std::min(bodies_.size(), deepest))) {
            const std::vector<yarn::DefinedParameter>& parameters = facts_.methods[body.method].parameters;
            for (Spelling::Part& part : spelling.parts) {
                if (part.is == Spelling::Part::Is::Constant && part.owner.empty() &&
                    std::ranges::count(parameters, part.text, &yarn::DefinedParameter::name) > 0) {
                    part = {};
                    has_any = true;
                }
            }
        }
        return has_any;
    }

    void read_receiver(StoryCall& call, std::uint32_t name) const {
        const std::uint32_t last = name - (is_among(tokens_[name - 2], {"?", "!"}) ? 3 : 2);
        const std::uint32_t receiver = tokens_[last] == ")" ? last - 3 : last;
        const auto type = types_.find(tokens_[receiver]);
        if (tokens_[name - 1] == "." && (type == types_.end() || type->second == "DialogueRunner")) {
            call.receiver = tokens_[receiver];
            call.is_receiver_alone = receiver == last && tokens_[receiver - 1] != ".";
        }
    }

    void read_types(Registration& registration, std::uint32_t opening, bool ends_with_result) const {
        const std::uint32_t end = tokens_.after_type_arguments(opening);
        std::vector<Run> types = tokens_.split({opening + 1, std::max(end, opening + 2) - 1}, ",");
        if (types.empty()) {
            return;
        }
        if (ends_with_result) {
            registration.result = kind_of_type(tokens_, types.back());
            types.pop_back();
        }
        registration.types.emplace();
        for (const Run type : types) {
            registration.types->push_back(parameter_of_type(tokens_, type));
        }
    }

    /// Takes the types of an `Action<...>` or a `Func<...>`.
    void read_delegate_type(Registration& registration, Run type) const {
        std::uint32_t name = type.begin;
        while (name + 1 < type.end && tokens_[name + 1] != "<") {
            ++name;
        }
        if (tokens_[name] == "Action") {
            registration.types.emplace();
        }
        if (is_among(tokens_[name], {"Action", "Func"})) {
            read_types(registration, name + 1, tokens_[name] == "Func");
        }
    }

    void read_handler(Registration& registration, Run run) const {
        constexpr int most_wrappings = 8;
        for (int wrappings = 0; wrappings < most_wrappings && !run.empty(); ++wrappings) {
            const std::string_view first = tokens_[run.begin];
            const std::uint32_t second = tokens_.after(run.begin);
            const bool is_label = tokens_[second] == ":" && tokens_[second + 1] != ":";
            if (is_label || is_among(first, {"async", "static"})) {
                run.begin += is_label ? 2 : 1;
            } else if (tokens_[second] == "=>" || (first == "delegate" && tokens_[second] == "(")) {
                const Run list = first == "(" ? tokens_.inside(run.begin)
                                              : (first == "delegate" ? tokens_.inside(second) : Run{run.begin, second});
                registration.method = Method{.parameters = read_parameters(tokens_, list)};
                return;
            } else if (first == "(" && second == run.end) {
                run = tokens_.inside(run.begin);
            } else if (first == "(") {
                read_delegate_type(registration, tokens_.inside(run.begin));
                run.begin = second;
            } else if (first == "new") {
                std::uint32_t bracket = second;
                while (bracket < run.end && tokens_[bracket] != "(") {
                    ++bracket;
                }
                read_delegate_type(registration, {second, bracket});
                run = bracket < run.end ? tokens_.inside(bracket) : Run();
            } else {
                read_method_group(registration, run);
                return;
            }
        }
    }

    void read_method_group(Registration& registration, Run run) const {
        registration.chain = read_chain(tokens_, run);
        std::erase(registration.chain, "this");
        for (std::size_t i = 0; i + 1 < registration.chain.size(); ++i) {
            if (const auto type = types_.find(registration.chain[i]); type != types_.end()) {
                registration.chain[i] = type->second;
            }
        }
    }

    const Tokens tokens_;
    FileFacts facts_;
    std::map<std::string_view, std::string_view> types_;
    std::vector<Block> blocks_;
    std::string_view coming_class_;        ///< The class whose brace is next.
    std::uint32_t member_start_ = 0;       ///< Of the declaration or statement that is being read, past its attributes.
    std::vector<Registration> attributes_; ///< Those that wait for their method.
    std::uint32_t constants_end_ = 0;
    std::uint32_t asked_variable_ = 0;
    std::vector<Body> bodies_; ///< Of the methods that are being read, outermost first.
    bool is_generated_ = false;
};

} // namespace

bool may_concern_story(std::string_view text) {
    static constexpr auto words =
        std::to_array<std::string_view>({"Yarn", "Command", "Function", "SetValue", "Variables", "Dialogue",
                                         "startNode", "AnimatedTarget", "StateDrivenObject"});
    return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

FileFacts read_csharp(const SourceFile& file) { return FileReader(file).read(); }

} // namespace plotc::csharp
