# Hoedown, a Markdown library in C, as misaka's source archive has it. The tests are the archive's
# documents, and each must be rendered as the unfaulted library renders it.
source: {pypi: misaka==2.1.1, sha256: 62f35254550095d899fc2ab8b33e156fc5e674176f074959cbca43cf7912ecd7}
targets: [misaka/hoedown/document.c, misaka/hoedown/html.c, misaka/hoedown/escape.c, misaka/hoedown/buffer.c]
setup:
  - sh
  - -ec
  - |
    cat > render.c <<'END'
    #include <stdio.h>
    #include "misaka/hoedown/html.h"
    int main(void) {
        hoedown_buffer *text = hoedown_buffer_new(1024), *html = hoedown_buffer_new(64);
        hoedown_buffer_putf(text, stdin);
        hoedown_document_render(hoedown_document_new(hoedown_html_renderer_new(0, 0), 0, 16), html, text->data, text->size);
        return fwrite(html->data, 1, html->size, stdout) != html->size;
    }
    END
    echo 'render: render.o $(patsubst %.c,%.o,$(wildcard misaka/hoedown/*.c))' > Makefile
    make
    mkdir expected
    for path in tests/MarkdownTest_1.0.3/*.text; do
        ./render < "$path" > "expected/$(basename "$path" .text).html"
    done
build: make
tests: {command: ./render, inputs: "tests/MarkdownTest_1.0.3/*.text", outputs: "expected/*.html"}
