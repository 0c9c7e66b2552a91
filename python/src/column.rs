//! One column of a table in memory, in a form that can be read without the GIL.

use crate::arrow;
use arrow_array::{Array, Float64Array, Int64Array, LargeStringArray, StringArray, StringViewArray};
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyString};
use standings::Datum;
use std::ops::Range;
use std::sync::Arc;

#[pyclass(frozen, from_py_object, module = "standings._native")]
#[derive(Clone)]
pub(crate) struct Column(Cells);

/// Cloning any of these copies no cells.
#[derive(Clone)]
pub(crate) enum Cells {
    Integers(Int64Array),
    Floats(Float64Array),
    Spans(Ticks),
    Moments(Ticks),
    Text(StringArray),
    LargeText(LargeStringArray),
    TextViews(StringViewArray),
    /// Each code is a row of `values`.
    Categories {
        codes: Int64Array,
        values: Arc<Cells>,
    },
    Objects(Arc<Objects>),
}

/// Times, counted in some unit.
#[derive(Clone)]
pub(crate) struct Ticks {
    pub(crate) counts: Int64Array,
    pub(crate) nanoseconds_each: i64,
}

/// Python's own values, which may be of any type from one row to the next.
#[derive(Default)]
pub(crate) struct Objects {
    cells: Vec<Object>,
    text: String,
}

enum Object {
    Plain(Datum<'static>),
    Text(Range<usize>),
    Digits(Range<usize>),
}

/// NumPy's "not a time".
const NOT_A_TIME: i64 = i64::MIN;

#[pymethods]
impl Column {
    /// The only column of an Arrow stream, without a copy. `None` if it must be given as objects.
    #[staticmethod]
    fn from_arrow(stream: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        Ok(arrow::only_column(stream)?.map(Self))
    }

    #[staticmethod]
    fn from_floats(py: Python<'_>, array: PyBuffer<f64>) -> PyResult<Self> {
        Ok(Self(Cells::Floats(array.to_vec(py)?.into())))
    }

    #[staticmethod]
    fn from_integers(py: Python<'_>, array: PyBuffer<i64>) -> PyResult<Self> {
        Ok(Self(Cells::Integers(array.to_vec(py)?.into())))
    }

    #[staticmethod]
    fn from_times(py: Python<'_>, array: PyBuffer<i64>, nanoseconds_each: i64, are_spans: bool) -> PyResult<Self> {
        let ticks = Ticks { counts: array.to_vec(py)?.into(), nanoseconds_each };
        Ok(Self(if are_spans { Cells::Spans(ticks) } else { Cells::Moments(ticks) }))
    }

    /// `simplify` turns any other value into `None`, a string, a float, or a pair of a kind and a value.
    #[staticmethod]
    fn from_objects(values: &Bound<'_, PyList>, simplify: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut objects = Objects { cells: Vec::with_capacity(values.len()), text: String::new() };
        for value in values {
            let object = match objects.common(&value)? {
                Some(object) => object,
                None => objects.simplified(&simplify.call1((value,))?)?,
            };
            objects.cells.push(object);
        }
        Ok(Self(Cells::Objects(Arc::new(objects))))
    }

    /// Each cell as a file would have it.
    fn texts(&self) -> Vec<String> {
        (0..self.len()).map(|row| self.cell(row).to_string()).collect()
    }
}

impl Column {
    pub(crate) fn len(&self) -> usize {
        match &self.0 {
            Cells::Integers(array) | Cells::Categories { codes: array, .. } => array.len(),
            Cells::Floats(array) => array.len(),
            Cells::Spans(ticks) | Cells::Moments(ticks) => ticks.counts.len(),
            Cells::Text(array) => array.len(),
            Cells::LargeText(array) => array.len(),
            Cells::TextViews(array) => array.len(),
            Cells::Objects(objects) => objects.cells.len(),
        }
    }

    pub(crate) fn cell(&self, row: usize) -> Datum<'_> {
        self.0.cell(row)
    }
}

impl Cells {
    fn cell(&self, row: usize) -> Datum<'_> {
        match self {
            Self::Integers(array) if array.is_valid(row) => Datum::Integer(array.value(row)),
            Self::Floats(array) if array.is_valid(row) => Datum::Float(array.value(row)),
            Self::Spans(ticks) => ticks.microseconds(row).map_or(Datum::Empty, Datum::Span),
            Self::Moments(ticks) => ticks.microseconds(row).map_or(Datum::Empty, Datum::Moment),
            Self::Text(array) if array.is_valid(row) => Datum::Text(array.value(row)),
            Self::LargeText(array) if array.is_valid(row) => Datum::Text(array.value(row)),
            Self::TextViews(array) if array.is_valid(row) => Datum::Text(array.value(row)),
            Self::Categories { codes, values } if codes.is_valid(row) => values.cell(codes.value(row) as usize),
            Self::Objects(objects) => match &objects.cells[row] {
                Object::Plain(datum) => *datum,
                Object::Text(range) => Datum::Text(&objects.text[range.clone()]),
                Object::Digits(range) => Datum::Digits(&objects.text[range.clone()]),
            },
            _ => Datum::Empty,
        }
    }
}

impl Ticks {
    /// Rounded, since a time made from a float is often a nanosecond short.
    fn microseconds(&self, row: usize) -> Option<i64> {
        let count = self.counts.value(row);
        if self.counts.is_null(row) || count == NOT_A_TIME {
            return None;
        }
        Some(match self.nanoseconds_each {
            1 => count.saturating_add(500).div_euclid(1000),
            each => count.saturating_mul(each / 1000),
        })
    }
}

impl Objects {
    /// The types that fill most columns, and need no call to Python.
    fn common(&mut self, value: &Bound<'_, PyAny>) -> PyResult<Option<Object>> {
        if let Ok(text) = value.cast_exact::<PyString>() {
            return Ok(Some(Object::Text(self.keep(text.to_str()?))));
        }
        let datum = if value.is_none() {
            Some(Datum::Empty)
        } else if let Ok(float) = value.cast_exact::<PyFloat>() {
            Some(Datum::Float(float.value()))
        } else if value.is_exact_instance_of::<PyInt>() {
            value.extract().ok().map(Datum::Integer)
        } else {
            None
        };
        Ok(datum.map(Object::Plain))
    }

    fn simplified(&mut self, value: &Bound<'_, PyAny>) -> PyResult<Object> {
        if let Some(object) = self.common(value)? {
            return Ok(object);
        }
        let (kind, value): (String, Bound<'_, PyAny>) = value.extract()?;
        match kind.as_str() {
            "digits" => Ok(Object::Digits(self.keep(value.extract()?))),
            "span" => Ok(Object::Plain(Datum::Span(value.extract()?))),
            "moment" => Ok(Object::Plain(Datum::Moment(value.extract()?))),
            _ => Err(PyValueError::new_err(kind)),
        }
    }

    fn keep(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }
}
