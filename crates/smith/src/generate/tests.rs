use super::literals::Shape;
use super::*;
use crate::live::tests::begun;

#[test]
fn rules_that_allow_only_lambdas_or_comprehensions_do_not_nest_them_without_end() {
    let live = &mut begun();
    for (kind, keyword) in [
        (Construct::Lambda, "lambda "),
        (Construct::Comprehension, " for "),
    ] {
        let others = Construct::all_in(Category::Expression).filter(|&it| it != kind);
        let rules = others.fold(Rules::default(), Rules::without);
        let mut generator = Generator::new(live, &rules, Purpose::Program, (0, 0));
        let source = generator.expression(1).unwrap().source(Mode::Plain);
        assert!(source.matches(keyword).count() <= 8, "{source}");
    }
}

#[test]
fn without_strings_the_keys_of_a_dict_are_numbers() {
    let (live, rules) = (&mut begun(), Rules::default().without(Construct::String));
    let mut generator = Generator::new(live, &rules, Purpose::Program, (0, 0));
    let shape = Shape::Collection(Construct::Dict, Box::new(Shape::Integer));
    for _ in 0..100 {
        for part in generator.literal_of(&shape).operands {
            assert!(part.constructs.contains(Construct::Number), "{part:?}");
        }
    }
}
