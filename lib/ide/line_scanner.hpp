// The parts that the lines of all four languages share: expressions, text with braces in it, and comments.
//
// The text ends at the cursor. A function that reads a part gives true, or a type, if the part ends before that, so
// that its caller can read on. Otherwise it has said in `reading` what is wanted there, and its caller stops too.
#pragma once

#include "ide/line_reading.hpp"

namespace plotc::ide::typing {

class Scanner {
  public:
    Scanner(const Surroundings& surroundings, std::string_view text)
        : around(surroundings), reading{.typed = text.substr(text.size())}, text_(text), rest_(text) {}

    const Surroundings& around;
    Reading reading;

    std::string_view rest() const { return rest_; }
    bool is_at_cursor() const { return rest_.empty(); }
    bool is_after_blank() const { return is_blank(last_point(text_.substr(0, text_.size() - rest_.size())).value); }
    void skip(std::size_t bytes) { rest_.remove_prefix(std::min(bytes, rest_.size())); }
    void skip_gaps() { rest_ = trim_start(rest_, is_gap); }

    // These three skip the gaps before what they take.
    bool take(std::string_view sign);
    /// Only if more follows, since a word that ends at the cursor may be the start of a longer one.
    bool take_keyword(std::string_view word);
    template <class Test> std::string_view take_run(Test test) {
        skip_gaps();
        const std::string_view run = take_while(rest_, test);
        skip(run.size());
        return run;
    }

    /// Says what is wanted, and gives false.
    bool want(Wants wants, std::string_view typed, const Type& type = {});
    bool want_name(std::string_view typed, const Type& type, Standing standing);
    bool want_keyword(std::string_view typed, std::span<const Keyword> keywords);
    void add_keywords(std::span<const Keyword> keywords);
    /// Takes a run, and wants `wants` if that reaches the cursor.
    template <class Test> bool name(Wants wants, Test test) {
        const std::string_view run = take_run(test);
        return !is_at_cursor() || want(wants, run);
    }
    /// Notes that the cursor is in this call, unless it is in one further in, and gives false.
    bool stop_in(const std::optional<Callable>& callable, std::uint32_t position);

    bool is_at_comment() const;
    /// Always gives false, as a comment runs to the cursor.
    bool comment();
    /// Text up to and with `closer`. Without one, it ends at the cursor, or in Yarn before a `<<`.
    bool words(char closer = 0);
    /// From its `{`. Only in text can it vary, or choose a form.
    bool braces(const Type& wanted, bool is_in_text);
    /// From its `"`.
    bool quoted(const Type& wanted, bool has_braces = true);
    std::optional<Type> expression(const Type& wanted);
    std::optional<Type> operand(const Type& wanted);
    /// From after the `(`.
    bool call_arguments(const std::optional<Callable>& callable, const Type& wanted = {});
    /// The arguments that may follow `link`.
    bool link_arguments(std::string_view link);

  private:
    /// The languages allow no more, and each level takes some of the stack.
    static constexpr std::size_t deepest_nesting = 128;

    bool inside_braces(const Type& wanted, bool is_in_text);
    std::optional<Type> operations(const Type& wanted);
    std::string_view take_operator();
    std::string_view take_operand_name();
    Type type_of_name(std::string_view name, const Type& wanted) const;
    bool call_argument(const std::optional<Callable>& callable, std::uint32_t position, const Type& wanted);
    bool forms(const Type& chosen_by);

    std::string_view text_;
    std::string_view rest_;
    std::size_t depth_ = 0;
};

// One for each kind of line.
void read_statement(Scanner& line);
void read_command(Scanner& line);
/// From after the command's name.
void read_command_arguments(Scanner& line, std::string_view name);
void read_declaration(Scanner& line);
void read_node_header(Scanner& line);
void read_yarn_header(Scanner& line);
void read_yarn_statement(Scanner& line);
void read_test_statement(Scanner& line);

} // namespace plotc::ide::typing
