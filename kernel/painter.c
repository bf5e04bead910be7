/* Paints the office's marks, with exactly the pixels of `backends/native/kit_paint.py`.
 *
 * The module's name ends in the version of its interface, which includes the fields of a mark and
 * of each shape. PixelGym therefore never loads a build that was made for other shapes.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <string.h>

#define NO_COLOR (-1)
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

/* The part of a mark that is to be painted, and the shape's own corner. */
typedef struct {
    uint8_t *pixels;
    Py_ssize_t stride;
    long x0, y0, x1, y1, x, y;
} Patch;

/* Reads `count` fields of a tuple as integers, and None as NO_COLOR. */
static int read_numbers(PyObject *tuple, Py_ssize_t first, Py_ssize_t count, long *numbers) {
    if (!PyTuple_Check(tuple) || PyTuple_GET_SIZE(tuple) < first + count) {
        PyErr_Format(PyExc_TypeError, "%R is not a mark or a shape", tuple);
        return -1;
    }
    for (Py_ssize_t n = 0; n < count; n++) {
        PyObject *item = PyTuple_GET_ITEM(tuple, first + n);
        numbers[n] = item == Py_None ? NO_COLOR : PyLong_AsLong(item);
        if (numbers[n] == -1 && PyErr_Occurred()) return -1;
    }
    return 0;
}

static inline uint8_t *pixel_at(const Patch *p, long x, long y) {
    return p->pixels + y * p->stride + 3 * x;
}

static inline void blend(uint8_t *pixel, long color, unsigned cover) {
    unsigned rest = 255 - cover;
    pixel[0] = (pixel[0] * rest + (unsigned)(color >> 16 & 255) * cover + 127) / 255;
    pixel[1] = (pixel[1] * rest + (unsigned)(color >> 8 & 255) * cover + 127) / 255;
    pixel[2] = (pixel[2] * rest + (unsigned)(color & 255) * cover + 127) / 255;
}

/* Fills the part of a rectangle that is inside the patch. */
static void fill(const Patch *p, long x0, long y0, long x1, long y1, long color) {
    x0 = MAX(x0, p->x0), y0 = MAX(y0, p->y0), x1 = MIN(x1, p->x1), y1 = MIN(y1, p->y1);
    if (color == NO_COLOR || x0 >= x1 || y0 >= y1) return;
    uint8_t *first = pixel_at(p, x0, y0);
    size_t length = 3 * (x1 - x0);
    first[0] = color >> 16, first[1] = color >> 8, first[2] = color;
    for (size_t done = 3; done < length; done *= 2)
        memcpy(first + done, first, MIN(done, length - done));
    for (long y = y0 + 1; y < y1; y++) memcpy(pixel_at(p, x0, y), first, length);
}

/* How much of a pixel a corner covers, counted from the corner, from 16 samples. */
static unsigned corner(long radius, long across, long down) {
    if (across < 0 || down < 0) return 0;
    if (across >= radius || down >= radius) return 255;
    unsigned inside = 0;
    for (long i = 4 * across; i < 4 * across + 4; i++)
        for (long j = 4 * down; j < 4 * down + 4; j++) {
            long a = 8 * radius - 1 - 2 * i, b = 8 * radius - 1 - 2 * j;
            inside += a * a + b * b <= 64 * radius * radius;
        }
    return inside * 255 / 16;
}

static int paint_box(const Patch *p, PyObject *shape) {
    long box[5];
    if (read_numbers(shape, 0, 5, box)) return -1;
    long inside = box[2], border = box[3], radius = box[4], edge = border != NO_COLOR;
    long left = p->x, top = p->y, right = left + box[0], bottom = top + box[1];
    long reach = MAX(radius, edge);
    fill(p, left + edge, top + reach, right - edge, bottom - reach, inside);
    fill(p, left + reach, top + edge, right - reach, top + reach, inside);
    fill(p, left + reach, bottom - reach, right - reach, bottom - edge, inside);
    fill(p, left + radius, top, right - radius, top + 1, border);
    fill(p, left + radius, bottom - 1, right - radius, bottom, border);
    fill(p, left, top + radius, left + 1, bottom - radius, border);
    fill(p, right - 1, top + radius, right, bottom - radius, border);
    for (long down = 0; down < radius; down++)
        for (long across = 0; across < radius; across++) {
            unsigned outer = corner(radius, across, down);
            if (!outer) continue;
            unsigned inner = edge ? corner(radius - 1, across - 1, down - 1) : outer;
            if (inside == NO_COLOR) outer -= MIN(inner, outer);
            for (int n = 0; n < 4; n++) {
                long x = n & 1 ? right - 1 - across : left + across;
                long y = n & 2 ? bottom - 1 - down : top + down;
                if (x < p->x0 || x >= p->x1 || y < p->y0 || y >= p->y1) continue;
                if (edge) blend(pixel_at(p, x, y), border, outer);
                if (inside != NO_COLOR) blend(pixel_at(p, x, y), inside, inner);
            }
        }
    return 0;
}

static int paint_tint(const Patch *p, PyObject *shape) {
    long tint[2];
    if (read_numbers(shape, 0, 2, tint)) return -1;
    long color = tint[0], opacity = tint[1], length = 3 * (p->x1 - p->x0);
    int shift = opacity == 16 ? 4 : opacity == 32 ? 3 : opacity == 64 ? 2 : opacity == 128;
    /* A run of whole pixels that the compiler can treat as a few vectors. */
    uint16_t added[48], kept = 256 - opacity;
    for (int n = 0; n < 48; n++) added[n] = (color >> (16 - n % 3 * 8) & 255) * opacity;
    for (long y = p->y0; y < p->y1; y++) {
        uint8_t *row = pixel_at(p, p->x0, y);
        if (shift && color == 0)
            for (long n = 0; n < length; n++) row[n] -= row[n] >> shift;
        else if (shift && color == 0xFFFFFF)
            for (long n = 0; n < length; n++) row[n] += (uint8_t)~row[n] >> shift;
        else
            for (long left = length; left > 0; left -= 48, row += 48)
                for (long n = 0; n < MIN(left, 48); n++)
                    row[n] = (uint16_t)(row[n] * kept + added[n]) >> 8;
    }
    return 0;
}

/* `columns` holds each character's coverage, column by column. */
static int paint_letters(const Patch *p, PyObject *text, PyObject *columns, long height, long color) {
    long left = p->x, first = MAX(p->y0 - p->y, 0), last = MIN(p->y1 - p->y, height);
    for (Py_ssize_t n = 0; n < PyUnicode_GET_LENGTH(text) && left < p->x1; n++) {
        PyObject *character = PyUnicode_FromOrdinal(PyUnicode_READ_CHAR(text, n));
        PyObject *cell = character ? PyDict_GetItemWithError(columns, character) : NULL;
        Py_XDECREF(character);
        if (!cell && !PyErr_Occurred()) cell = PyDict_GetItemString(columns, "");
        if (!cell || !PyBytes_Check(cell)) return -1;
        const uint8_t *covers = (const uint8_t *)PyBytes_AS_STRING(cell);
        long right = left + PyBytes_GET_SIZE(cell) / height;
        for (long x = MAX(left, p->x0); x < MIN(right, p->x1); x++) {
            const uint8_t *column = covers + (x - left) * height;
            /* Most of a column is blank, and is skipped at both ends. */
            long top = first, end = last;
            while (top < end && !column[top]) top++;
            while (top < end && !column[end - 1]) end--;
            for (long y = top; y < end; y++) blend(pixel_at(p, x, p->y + y), color, column[y]);
        }
        left = right;
    }
    return 0;
}

/* A whole shape as a coverage of two dimensions, or as pixels of three. */
static int paint_array(const Patch *p, PyObject *array, long color) {
    Py_buffer view;
    if (PyObject_GetBuffer(array, &view, PyBUF_STRIDES)) return -1;
    int is_picture = view.ndim == 3 && view.shape[2] == 3 && PyBuffer_IsContiguous(&view, 'C');
    int fits = (view.ndim == 2 || is_picture) && view.itemsize == 1 && p->x <= p->x0 &&
               p->y <= p->y0 && p->y1 - p->y <= view.shape[0] && p->x1 - p->x <= view.shape[1];
    for (long y = p->y0; fits && y < p->y1; y++) {
        Py_ssize_t step = view.strides[1];
        const uint8_t *from = (uint8_t *)view.buf + (y - p->y) * view.strides[0] + (p->x0 - p->x) * step;
        uint8_t *to = pixel_at(p, p->x0, y);
        if (is_picture) memcpy(to, from, 3 * (p->x1 - p->x0));
        else
            for (long x = p->x0; x < p->x1; x++, from += step, to += 3)
                if (*from) blend(to, color, *from);
    }
    PyBuffer_Release(&view);
    return fits ? 0 : -1;
}

typedef struct {
    PyObject *box, *tint, *words, *letters_of, *array_of;
} Shapes;

static int paint_shape(const Patch *p, PyObject *shape, const Shapes *shapes) {
    PyObject *kind = (PyObject *)Py_TYPE(shape), *found;
    long numbers[1];
    int failed;
    if (kind == shapes->box) return paint_box(p, shape);
    if (kind == shapes->tint) return paint_tint(p, shape);
    if (kind == shapes->words) {
        long color;
        if (read_numbers(shape, 2, 1, &color)) return -1;
        if (!(found = PyObject_CallOneArg(shapes->letters_of, PyTuple_GET_ITEM(shape, 1)))) return -1;
        if (found != Py_None) {
            PyObject *text = PyTuple_GET_ITEM(shape, 0);
            failed = read_numbers(found, 1, 1, numbers) || numbers[0] < 1 || !PyUnicode_Check(text) ||
                     !PyDict_Check(PyTuple_GET_ITEM(found, 0)) ||
                     paint_letters(p, text, PyTuple_GET_ITEM(found, 0), numbers[0], color);
            Py_DECREF(found);
            return failed;
        }
        Py_DECREF(found);
    }
    if (!(found = PyObject_CallOneArg(shapes->array_of, shape))) return -1;
    failed = read_numbers(found, 1, 1, numbers) || paint_array(p, PyTuple_GET_ITEM(found, 0), numbers[0]);
    Py_DECREF(found);
    return failed;
}

static PyObject *paint(PyObject *module, PyObject *arguments) {
    Shapes shapes;
    PyObject *canvas, *given, *marks;
    long left, top, right, bottom;
    Py_buffer view;
    if (!PyArg_ParseTuple(arguments, "(OOOOO)OO(llll)", &shapes.box, &shapes.tint, &shapes.words,
                          &shapes.letters_of, &shapes.array_of, &canvas, &given, &left, &top, &right, &bottom))
        return NULL;
    if (!(marks = PySequence_Tuple(given))) return NULL;
    if (PyObject_GetBuffer(canvas, &view, PyBUF_CONTIG)) {
        Py_DECREF(marks);
        return NULL;
    }
    int failed = view.ndim != 2 || view.itemsize != 1;
    if (!failed) {
        left = MAX(left, 0), right = MIN(right, view.shape[1] / 3);
        top = MAX(top, 0), bottom = MIN(bottom, view.shape[0]);
    }
    for (Py_ssize_t n = 0; !failed && n < PyTuple_GET_SIZE(marks); n++) {
        PyObject *mark = PyTuple_GET_ITEM(marks, n);
        long at[6];
        if ((failed = read_numbers(mark, 0, 6, at) || PyTuple_GET_SIZE(mark) != 7)) break;
        Patch p = {view.buf, view.shape[1], MAX(at[0], left), MAX(at[1], top),
                   MIN(at[2], right), MIN(at[3], bottom), at[4], at[5]};
        if (p.x0 < p.x1 && p.y0 < p.y1) failed = paint_shape(&p, PyTuple_GET_ITEM(mark, 6), &shapes);
    }
    PyBuffer_Release(&view);
    Py_DECREF(marks);
    if (!failed) Py_RETURN_NONE;
    if (!PyErr_Occurred()) PyErr_SetString(PyExc_ValueError, "a mark does not fit its shape or the canvas");
    return NULL;
}

static PyMethodDef methods[] = {
    {"paint", paint, METH_VARARGS,
     "paint((Box, Tint, Words, letters_of, array_of), canvas, marks, area)\n\n"
     "`letters_of(font)` gives the font's columns and height, or None. For any other shape,\n"
     "`array_of(shape)` gives its coverage and colour, or its pixels and None."},
    {NULL},
};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "pixelgym_kernel_1", NULL, 0, methods};

PyMODINIT_FUNC PyInit_pixelgym_kernel_1(void) { return PyModuleDef_Init(&definition); }
