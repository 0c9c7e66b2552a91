//! The columns that Polars and pandas hand over through Arrow.

use crate::column::{Cells, Ticks};
use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::RecordBatchStreamReader;
use arrow_array::types::{self, ArrowPrimitiveType, Int64Type};
use arrow_array::{Array, Int64Array};
use arrow_pyarrow::FromPyArrow;
use arrow_schema::{DataType, TimeUnit};
use pyo3::prelude::*;
use std::sync::Arc;

const MICROSECOND: i64 = 1_000;
const MILLISECOND: i64 = 1_000 * MICROSECOND;
const SECOND: i64 = 1_000 * MILLISECOND;
const DAY: i64 = 86_400 * SECOND;

/// `None` for a type that is rare in results, or a column that is not in one piece.
pub(crate) fn only_column(stream: &Bound<'_, PyAny>) -> PyResult<Option<Cells>> {
    let mut batches = RecordBatchStreamReader::from_pyarrow_bound(stream)?;
    Ok(match (batches.next(), batches.next()) {
        (Some(Ok(batch)), None) => batch.columns().first().and_then(|array| cells(array)),
        _ => None,
    })
}

fn cells(array: &dyn Array) -> Option<Cells> {
    Some(match array.data_type() {
        DataType::Float64 => Cells::Floats(array.as_primitive().clone()),
        DataType::Utf8 => Cells::Text(array.as_string().clone()),
        DataType::LargeUtf8 => Cells::LargeText(array.as_string().clone()),
        DataType::Utf8View => Cells::TextViews(array.as_string_view().clone()),
        DataType::Date32 => {
            Cells::Moments(Ticks { counts: widened::<types::Date32Type>(array), nanoseconds_each: DAY })
        }
        DataType::Timestamp(unit, None) => Cells::Moments(ticks(array, unit)?),
        DataType::Duration(unit) => Cells::Spans(ticks(array, unit)?),
        DataType::Dictionary(..) => {
            let categories = array.as_any_dictionary();
            Cells::Categories { codes: integers(categories.keys())?, values: Arc::new(cells(categories.values())?) }
        }
        _ => Cells::Integers(integers(array)?),
    })
}

fn integers(array: &dyn Array) -> Option<Int64Array> {
    Some(match array.data_type() {
        DataType::Int8 => widened::<types::Int8Type>(array),
        DataType::Int16 => widened::<types::Int16Type>(array),
        DataType::Int32 => widened::<types::Int32Type>(array),
        DataType::Int64 => array.as_primitive().clone(),
        DataType::UInt8 => widened::<types::UInt8Type>(array),
        DataType::UInt16 => widened::<types::UInt16Type>(array),
        DataType::UInt32 => widened::<types::UInt32Type>(array),
        _ => return None,
    })
}

fn widened<T: ArrowPrimitiveType<Native: Into<i64>>>(array: &dyn Array) -> Int64Array {
    array.as_primitive::<T>().unary::<_, Int64Type>(Into::into)
}

fn ticks(array: &dyn Array, unit: &TimeUnit) -> Option<Ticks> {
    let counts = array.to_data().into_builder().data_type(DataType::Int64).build().ok()?.into();
    let nanoseconds_each = match unit {
        TimeUnit::Second => SECOND,
        TimeUnit::Millisecond => MILLISECOND,
        TimeUnit::Microsecond => MICROSECOND,
        TimeUnit::Nanosecond => 1,
    };
    Some(Ticks { counts, nanoseconds_each })
}
