// Both bundle formats, tested on a story that is built by hand so that it uses every table, action and instruction.
#include "emit/binary.hpp"
#include "emit/json.hpp"
#include "emit/json_checksum.hpp"
#include "plotc/player.hpp"
#include "runtime/format.hpp"
#include "third_sample.hpp"

#include <bit>
#include <catch2/catch.hpp>
#include <set>

namespace plotc {
namespace {

using Catch::Contains;
using test::third_sample;
using Code = std::vector<Instruction>;

constexpr std::uint32_t running = raw(none<InstanceId>);
enum Variables : std::uint32_t { Gold, Hour, Mood, Night, Stance, Coins, Opened };
enum Nodes : std::uint32_t { Start, Bar, Open };
enum Instances : std::uint32_t { Inn, Chest, Shared, BigChest };

Instruction whole(std::int32_t number) { return {Op::Int, static_cast<std::uint32_t>(number)}; }
Instruction real(float number) { return {Op::Float, std::bit_cast<std::uint32_t>(number)}; }
Instruction read(std::uint32_t variable, std::uint32_t instance = running) { return {Op::Get, variable, instance}; }
Instruction to(std::uint32_t node, std::uint32_t instance = running) { return {Op::Link, node, instance}; }

class Sample {
  public:
    Sample() {
        declare();
        b.graphs.rows() = {{{NodeId{0}, NodeId{2}}}, {{NodeId{2}, NodeId{3}}}, {{NodeId{3}, NodeId{3}}}};
        b.instances.rows() = {
            {"inn", GraphId{Inn}, {}, {"tavern"}}, {"chest", GraphId{Chest}}, {"END", GraphId{Shared}}};
        start_node();
        bar_node();
        chest_node();
        b.entries = {{{InstanceId{Inn}, NodeId{Start}}}, {{InstanceId{BigChest}, NodeId{Open}}, true}};
    }

    CodeId code(const Code& instructions) {
        const CodeId start = b.code.next_id();
        b.code.rows().insert(b.code.end(), instructions.begin(), instructions.end());
        b.code.add({Op::Done});
        return start;
    }

    Bundle b;

  private:
    std::uint32_t string(const char* content) { return raw(b.strings.add(content)); }
    LineId named(const char* id) { return LineId::named(b.strings.add(id)); }
    LineId fresh() { return LineId::derived(dice_.next()); }
    std::uint32_t text(const char* pattern) { return raw(b.texts.add({fresh(), pattern})); }

    void declare() {
        const Type mood{Kind::Enum, 0};
        b.enums.add({"Mood", {{"Calm", 0}, {"Angry", -5, {"Cross"}}}});
        b.asset_types = {"Clip"};
        b.actors = {"Gate"};
        b.animators.add({"Hero",
                         {{"Base", -7, 0}, {"Base.Run", 9, -7}},
                         {{VariableId{Stance}, -7, {{9, code({{Op::Case, 0, 1}})}}}}});
        b.variables.rows() = {
            {"gold", Storage::Var, {Kind::Int, 0, 0, 1000000}, none<GraphId>, code({whole(12)}), {"money"}},
            {"hour", Storage::Extern, {Kind::Float, 0, double{0.1F}}},
            {"mood", Storage::Var, mood, none<GraphId>, code({{Op::Case, 0, 0}})},
            {"night", Storage::Let, {Kind::Bool}, none<GraphId>, code({read(Hour), whole(21), {Op::GreaterEqual}})},
            {"stance", Storage::Driven, mood, none<GraphId>, code({{Op::Case, 0, 0}})},
            {"gold", Storage::Param, {Kind::Int}, GraphId{Chest}, code({whole(20)})},
            {"opened", Storage::Local, {Kind::Bool}, GraphId{Chest}, code({{Op::Bool, 0}})}};
        b.speakers.rows() = {{"Hero", true}, {"Guard", false, code({{Op::Text, text("Gate guard")}})}};
        b.commands.add(
            {"Spawn", {{"who", {Kind::Actor}, ActorEffect::Creates}, {"pose", {Kind::State}}}, {Kind::Bool}, true});
        b.commands.add({"Sound", {{"clip", {Kind::Asset}, ActorEffect::Uses, true}, {"caption", {Kind::Text}}}});
        b.functions.add({"has_item", {{"item", {Kind::String}}}, {Kind::Bool}});
    }

    /// `next` and `other` are distances, 0 for none.
    Step& add(Action action, std::uint32_t next, std::uint32_t other = 0, const Code& operands = {}) {
        const auto at = [&](std::uint32_t far) { return far == 0 ? none<StepId> : following(b.steps.next_id(), far); };
        Step step{action, false, false, at(next), at(other)};
        step.operands = operands.empty() ? none<CodeId> : code(operands);
        return b.steps[b.steps.add(step)];
    }

    Step& say(Step& step, const char* pattern, LineId id, std::uint32_t speaker = raw(none<SpeakerId>)) {
        step.id = id;
        step.subject = speaker;
        step.text = b.texts.add({id, pattern});
        return step;
    }

    void end_node_as(const char* name, std::uint32_t graph) {
        add(Action::Return, 0);
        const StepId first = b.nodes.empty() ? StepId{0} : b.nodes.rows().back().steps.stop;
        b.nodes.add({name, GraphId{graph}, {first, b.steps.next_id()}, {"indoors"}, {std::string("old_") + name}});
    }

    void show_every_operation() {
        for (std::uint32_t op = raw(Op::Negate); op <= raw(Op::Vec3); ++op) {
            Code operands{real(-2.5F), whole(2), whole(3)};
            operands.resize(arity(static_cast<Op>(op)));
            operands.push_back({static_cast<Op>(op)});
            say(add(Action::Line, 1, 0, operands), "{0}", fresh());
        }
        const Code dice{to(Bar), {Op::Visits}, whole(-1), whole(600), {Op::Random}, {Op::Format, string("{0}{1}"), 2}};
        say(add(Action::Line, 1, 0, dice), "{0}", fresh());
        const Code reads{read(Coins, BigChest), {Op::FormatText, text("<{0}>"), 1}, read(Opened, Chest), read(Stance)};
        say(add(Action::Line, 1, 0, reads), "{0} {1} {2}", fresh());
    }

    void start_node() {
        Step& guard = add(Action::Branch, 1, 2);
        guard.once = true;
        const LineId halt = guard.id = named("halt");
        Step& line = say(add(Action::Line, 1), "\"Halt!\" \\{é}\n\t\r\xE2\x80\xA8 \"checksum\" 止", halt, 1);
        line.watched = true;
        line.annotation = b.annotations.add({code({{Op::Text, text("yawning")}}), {"loud"}, {"stop"}});
        show_every_operation();
        add(Action::Set, 1, 0, {read(Gold), whole(1), {Op::Add}}).subject = Gold;
        add(Action::Play, 1, 0, {to(Open, BigChest)}).id = fresh();
        add(Action::Play, 1, 0, {to(Open)}).id = fresh();
        add(Action::Menu, 1, 4);
        Code welcome{{Op::Seen, 1}, {Op::And, 5}, read(Night), {Op::Not}};
        welcome.insert(welcome.end(), {{Op::Or, 2}, {Op::String, string("pass")}, {Op::Call, 0}});
        say(add(Action::Option, 3, 1), "Stay", named("stay"), 0).guard = code(welcome);
        say(add(Action::Option, 2, 1), "Never", fresh()).guard = code({{Op::Bool, 0}});
        add(Action::LinkOption, 0, 0, {to(Bar)});
        add(Action::Jump, 0, 0, {to(Bar)});
        end_node_as("start", Inn);
    }

    void bar_node() {
        say(add(Action::Line, 1), "A drink.", fresh(), 0).id = named("differs-from-its-text");
        add(Action::Select, 1, 5);
        add(Action::Choice, 3, 1);
        add(Action::LinkChoice, 0, 1, {to(Start)});
        add(Action::LinkChoice, 0, 0, {to(raw(end_node))});
        add(Action::End, 0);
        add(Action::Jump, 0, 0, {to(raw(return_node))});
        end_node_as("bar", Inn);
    }

    void chest_node() {
        Step& guard = add(Action::Branch, 1, 3);
        guard.once = true;
        const LineId id = guard.id = named("creak");
        const StepId sound = b.steps.next_id();
        const Code arguments{{Op::String, string("creak")}, {Op::Text, raw(b.texts.add({id, "Creak"}))}};
        add(Action::Command, 1, 0, arguments).subject = 1;
        b.steps[sound].id = id;
        add(Action::Command, 1, 0, {{Op::String, string("rat")}, whole(9)}).subject = 0;
        add(Action::Set, 1, 0, {{Op::Bool, 1}}).subject = Opened;
        say(add(Action::Line, 1, 0, {read(Coins), to(Open)}), "{0} coins in {1}", fresh());
        end_node_as("open", Chest);
        const Override clip{sound, 0, code({{Op::String, string("fanfare")}})};
        const Override coins{none<StepId>, Coins, code({whole(50)})};
        b.instances.add({"big_chest", GraphId{Chest}, {clip, coins}, {"large_chest"}});
    }

    SplitMix64 dice_{1};
};

struct Describe {
    const Bundle& bundle;

    std::string operator()(const Line& line) const {
        return line.id + " " + line.shown_name + " (" + line.direction + ") " + line.text +
               Catch::Detail::stringify(line.tags);
    }
    std::string operator()(const Menu& menu) const {
        std::string all = std::to_string(menu.locked.size()) + " locked";
        for (const Line& option : menu.options) {
            all += " * " + (*this)(option);
        }
        return all;
    }
    std::string operator()(const Command& command) const {
        std::string all = command.id + " @" + command.name;
        for (const Value& argument : command.arguments) {
            all += " " + to_text(bundle, argument);
        }
        return all;
    }
    std::string operator()(const Faulted& fault) const { return "fault: " + fault.message; }
    std::string operator()(Ended /*end*/) const { return "end"; }
};

std::string transcript(const Bundle& bundle, std::uint64_t seed) {
    Player player(bundle, seed);
    SplitMix64 choices(seed);
    std::string all;
    for (const Entry& entry : bundle.entries) {
        if (bundle.unset_param(entry.link.instance)) {
            continue;
        }
        player.start(entry.link);
        for (int count = 0; count < 100 && !player.state().stack.empty(); ++count) {
            const Event event = player.next();
            all += std::visit(Describe{bundle}, event) + "\n";
            if (const Menu* menu = std::get_if<Menu>(&event)) {
                player.choose(choices.next() % menu->options.size());
            }
        }
    }
    return all;
}

std::string word(std::size_t value) {
    return {static_cast<char>(value), static_cast<char>(value >> 8U), static_cast<char>(value >> 16U),
            static_cast<char>(value >> 24U)};
}

std::string resealed_binary(std::string bytes) {
    bytes.replace(format::size_offset, 4, word(bytes.size()));
    const std::string covered = bytes.substr(0, format::checksum_offset) + bytes.substr(format::size_offset);
    return bytes.replace(format::checksum_offset, 4, word(format::crc32(covered)));
}

std::string resealed_json(std::string json) {
    json.resize(std::min(json.size(), json.rfind("\"checksum\"")));
    seal_json(json);
    return json;
}

std::string edited(std::string json, std::string_view before, std::string_view after) {
    REQUIRE_THAT(json, Contains(std::string(before)));
    return resealed_json(json.replace(json.find(before), before.size(), after));
}

/// Empty if the bundle loads. Anything thrown but a BundleError fails the test.
std::string refusal(std::string bytes) {
    try {
        load_any_bundle(std::move(bytes));
        return "";
    } catch (const BundleError& error) {
        return error.what();
    }
}

TEST_CASE("the sample bundle uses every action and instruction", "[bundle]") {
    const Bundle bundle = Sample().b;
    validate(bundle);
    std::set<Action> actions;
    std::set<Op> ops;
    std::ranges::for_each(bundle.steps, [&](const Step& step) { actions.insert(step.action); });
    std::ranges::for_each(bundle.code, [&](const Instruction& instruction) { ops.insert(instruction.op); });
    CHECK(actions.size() == raw(Action::End) + 1);
    CHECK(ops.size() == raw(Op::Vec3) + 1);
    CHECK_THAT(transcript(bundle, 0),
               Contains("@Sound fanfare") && Contains("50 coins in big_chest") && !Contains("fault"));
}

TEST_CASE("a bundle prints and plays the same after either format", "[bundle]") {
    const Bundle bundle = GENERATE(Sample().b, third_sample(), Bundle{});
    const std::string json = write_json(bundle);
    const std::string binary = write_binary(bundle);
    CHECK(write_binary(load_bundle(binary)) == binary);
    for (const std::string& bytes : {binary, json, write_binary(read_json(json))}) {
        const Bundle loaded = load_any_bundle(bytes);
        CHECK(write_json(loaded) == json);
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            CHECK(transcript(loaded, seed) == transcript(bundle, seed));
        }
    }
}

TEST_CASE("JSON has names where the binary has indexes, and the pool has each string once", "[bundle]") {
    CHECK_THAT(write_json(Sample().b), Contains(R"([{"get": "hour"}, {"int": 21}, ">="])") &&
                                           Contains(R"({"get": "gold", "graph": "chest", "instance": "big_chest"})") &&
                                           Contains(R"("do": "jump", "to": [{"link": "inn.bar"}]})"));
    const std::string binary = write_binary(Sample().b);
    CHECK(binary.find("indoors") == binary.rfind("indoors"));
}

TEST_CASE("floats keep every bit", "[bundle]") {
    using Limits = std::numeric_limits<float>;
    Code floats{real(-0.0F), real(7.038531e-26F), real(1e10F), real(Limits::max()), real(-Limits::denorm_min())};
    for (SplitMix64 dice(2); floats.size() < 2000;) {
        floats.push_back({Op::Float, static_cast<std::uint32_t>(dice.next()) & 0xFF7FFFFFU});
    }
    Sample sample;
    sample.b.steps[StepId{1}].operands = sample.code(floats);
    for (const std::string& bytes : {write_binary(sample.b), write_json(sample.b)}) {
        const Bundle loaded = load_any_bundle(bytes);
        const auto code = std::span(loaded.code.rows()).subspan(raw(loaded.steps[StepId{1}].operands), floats.size());
        CHECK(std::ranges::equal(code, floats, {}, &Instruction::a, &Instruction::a));
    }
}

TEST_CASE("every truncation and every changed byte is refused", "[bundle]") {
    const bool is_json = GENERATE(false, true);
    const std::string bytes = is_json ? write_json(Sample().b) : write_binary(Sample().b);
    // Parsing costs far more than a checksum, so JSON is parsed at a sample of places and only summed at the rest.
    const auto accepts = [&](std::string damaged, std::size_t at) {
        const bool only_sum = is_json && at % 23 != 0 && at > 64 && at + 64 < bytes.size();
        return only_sum ? is_sealed_json(damaged) : refusal(std::move(damaged)).empty();
    };
    std::vector<std::size_t> accepted;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        bool slipped = accepts(bytes.substr(0, at), at);
        for (int flip = 1; flip < 256; flip = is_json ? flip * 32 : flip + 1) {
            std::string changed = bytes;
            changed[at] = static_cast<char>(changed[at] ^ flip);
            slipped = slipped || accepts(std::move(changed), at);
        }
        if (slipped) {
            accepted.push_back(at);
        }
    }
    CAPTURE(accepted);
    CHECK(accepted.empty());
}

TEST_CASE("unknown sections and members are skipped", "[bundle]") {
    std::string bytes = write_binary(Sample().b);
    for (std::size_t i = 0; i < format::SectionCount; ++i) {
        const std::size_t at = format::header_size + i * format::section_entry_size + 4;
        const auto byte = [&](std::size_t n) { return std::size_t{static_cast<unsigned char>(bytes[at + n])}; };
        bytes.replace(at, 4, word(byte(0) + 256 * byte(1) + format::section_entry_size));
    }
    bytes.insert(format::header_size, "NOTE" + word(bytes.size() + format::section_entry_size) + word(5));
    bytes.replace(format::section_count_offset, 4, word(format::SectionCount + 1));
    const std::string json = write_json(Sample().b);
    CHECK(write_json(load_bundle(resealed_binary(bytes + "hello"))) == json);
    CHECK(write_json(read_json(edited(json, R"("enums")", R"("note": [{}], "enums")"))) == json);
}

TEST_CASE("a newer bundle is refused with advice", "[bundle]") {
    const std::string binary = write_binary(Sample().b).replace(format::version_offset, 4, word(format::version + 1));
    CHECK_THAT(refusal(resealed_binary(binary)), Contains("update plotc"));
    CHECK_THAT(refusal(R"({"format": "plotc-bundle", "version": 4})"), Contains("update plotc"));
}

TEST_CASE("JSON survives a BOM and Windows line ends", "[bundle]") {
    std::string converted = "\xEF\xBB\xBF";
    for (const char c : write_json(Sample().b)) {
        converted += c == '\n' ? "\r\n" : std::string(1, c);
    }
    CHECK(write_json(load_any_bundle(converted)) == write_json(Sample().b));
}

TEST_CASE("a refusal of JSON gives the cause", "[bundle]") {
    const std::string json = write_json(Sample().b);
    CHECK_THAT(refusal(""), Contains("not a plotc bundle"));
    CHECK_THAT(refusal(R"({"format": 1})"), Contains("not a plotc bundle"));
    CHECK_THAT(refusal(json.substr(0, 100)), Contains("cut short"));
    CHECK_THAT(refusal("{\n<<<<<<< HEAD\n"), Contains("line 2 is not valid JSON"));
    CHECK_THAT(refusal("{\"a\": " + std::string(1'000'000, '[')), Contains("nested too deeply"));
    CHECK_THAT(refusal(" " + json), Contains("checksum"));
    CHECK_THAT(refusal(edited(json, R"("speaker": "Guard")", R"("speaker": "Gard")")),
               Contains(R"(no speaker is named "Gard", at step 1 of "inn.start")"));
    CHECK_THAT(refusal(edited(json, R"("name": "stance")", R"("name": "hour")")), Contains("no variable is named"));
    CHECK_THAT(refusal(edited(json, R"({"int": 12})", R"({"int": 2147483648})")), Contains("`int` needs a whole"));
    CHECK_THAT(refusal(edited(json, "-2.5", "1e39")), Contains("`float` needs"));
    CHECK_THAT(refusal(edited(json, "-2.5", "1e999")), Contains("too large"));
    CHECK_THAT(refusal(edited(json, R"("else": 2)", R"("else": 0)")), Contains("invalid step"));
}

TEST_CASE("damage under a correct checksum is refused or plays safely", "[bundle]") {
    const bool is_json = GENERATE(false, true);
    const Bundle sound = GENERATE(Sample().b, third_sample());
    const std::string bytes = is_json ? write_json(sound) : write_binary(sound);
    SplitMix64 dice(3);
    int played = 0;
    for (int round = 0; round < (is_json ? 1000 : 4000); ++round) {
        std::string changed = bytes;
        const std::size_t at = dice.next() % bytes.size();
        if (is_json && round % 2 == 0) {
            // Most changed bytes only break the syntax; losing a member or an item reaches further.
            const std::size_t comma = std::min(bytes.find(',', at), bytes.size());
            changed.erase(comma, bytes.find_first_of(",]}", comma + 1) - comma);
        } else {
            changed[at] = round % 3 == 0 ? bytes[dice.next() % bytes.size()]
                                         : static_cast<char>(bytes[at] ^ (1 << dice.next() % 8));
        }
        changed = is_json ? resealed_json(changed) : resealed_binary(changed);
        if (refusal(changed).empty()) {
            const Bundle bundle = load_any_bundle(changed);
            transcript(bundle, 0);
            write_json(bundle);
            ++played;
        }
    }
    CHECK(played > 50);
}

} // namespace
} // namespace plotc
