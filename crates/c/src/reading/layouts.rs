//! From libclang's types to Regraft's.

use std::collections::HashMap;

use clang::{Entity, TypeKind};

use crate::types::{Field, Pointee, Type};

/// A number for each type that is pointed to or is a record, and the members of those records.
#[derive(Default)]
pub(super) struct Layouts {
    numbers: HashMap<String, u32>,
    pub fields: Vec<Vec<Field>>,
}

impl Layouts {
    pub(super) fn of(&mut self, entity: Entity) -> Type {
        entity.get_type().map_or(Type::Other, |it| self.convert(it))
    }

    fn convert(&mut self, ty: clang::Type) -> Type {
        use TypeKind::{ConstantArray, IncompleteArray, VariableArray};
        let ty = ty.get_canonical_type();
        let inner = ty.get_pointee_type().or(ty.get_element_type());
        match (ty.get_kind(), inner) {
            // Reading it is an effect.
            _ if ty.is_volatile_qualified() => Type::Other,
            (TypeKind::Bool, _) => Type::Bool,
            (TypeKind::Float, _) => Type::Float,
            (TypeKind::Double, _) => Type::Double,
            (TypeKind::Enum, _) => {
                let underlying = ty
                    .get_declaration()
                    .and_then(|it| it.get_enum_underlying_type());
                underlying.map_or(Type::Other, |it| self.convert(it))
            }
            (TypeKind::Pointer, Some(inner)) if size(ty) == 8 => Type::Pointer(self.pointee(inner)),
            (ConstantArray | IncompleteArray | VariableArray, Some(inner)) => {
                Type::Array(self.pointee(inner))
            }
            (TypeKind::Record, _) => Type::Record(self.pointee(ty).layout),
            _ if ty.is_integer() && (1..=8).contains(&size(ty)) => Type::Integer {
                bytes: size(ty) as u8,
                is_signed: ty.is_signed_integer(),
            },
            _ => Type::Other,
        }
    }

    fn pointee(&mut self, ty: clang::Type) -> Pointee {
        let (name, next) = (
            ty.get_display_name().replace("const ", ""),
            self.fields.len() as u32,
        );
        let layout = *self.numbers.entry(name).or_insert(next);
        if layout == next {
            self.fields.push(Vec::new());
            let fields = ty
                .get_fields()
                .into_iter()
                .flatten()
                .filter(|it| !it.is_bit_field());
            let fields = fields.filter_map(|it| {
                Some(Field {
                    name: it
                        .get_name()
                        .filter(|it| !it.is_empty() && !it.contains(' '))?,
                    offset: it.get_offset_of_field().ok()? as u64 / 8,
                    ty: self.of(it),
                })
            });
            self.fields[layout as usize] = fields.collect();
        }
        let bytes = size(ty);
        Pointee { layout, bytes }
    }
}

fn size(ty: clang::Type) -> u32 {
    ty.get_sizeof()
        .ok()
        .and_then(|it| it.try_into().ok())
        .unwrap_or(0)
}
