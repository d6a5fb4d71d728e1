;;; emacs_test.el --- Drives the installed package and server; see run.sh  -*- lexical-binding: t -*-

(require 'eglot)
(require 'ert)
(require 'imenu)
(require 'wgsld)

(defmacro wgsld-test-visiting (file &rest body)
  "Run BODY in a buffer that visits FILE, then discard it and its server."
  (declare (indent 1))
  `(let ((buffer (find-file ,file)))
     (unwind-protect (progn ,@body)
       (with-current-buffer buffer
         (when (eglot-current-server)
           (eglot-shutdown (eglot-current-server)))
         (set-buffer-modified-p nil)
         (kill-buffer)))))

(defun wgsld-test-await (probe)
  "Return the first true value of PROBE."
  (with-timeout (30 (ert-fail (list "timed out waiting for" probe)))
    (let (value)
      (while (not (setq value (funcall probe)))
        (accept-process-output nil 0.02))
      value)))

(defun wgsld-test-go-to (text)
  (goto-char (point-min))
  (let ((case-fold-search nil))
    (search-forward text))
  (goto-char (match-beginning 0)))

(defun wgsld-test-start-server ()
  "Start Eglot, and return the first diagnostics."
  (eglot-ensure)
  ;; Batch mode has no command loop to run this.
  (run-hooks 'post-command-hook)
  (flymake-start)
  (wgsld-test-await #'flymake-diagnostics))

(defun wgsld-test-hover ()
  (let (text)
    (eglot-hover-eldoc-function (lambda (documentation &rest _) (setq text documentation)))
    (wgsld-test-await (lambda () text))))

(ert-deftest wgsld-error-is-shown-explored-and-mended ()
  (wgsld-test-visiting "tiles.wgsl"
    (should (eq major-mode 'wgsld-mode))
    (pcase-let* ((`(,diagnostic . ,others) (wgsld-test-start-server))
                 (text (flymake-diagnostic-text diagnostic)))
      (should-not others)
      (should (equal (buffer-substring (flymake-diagnostic-beg diagnostic)
                                       (flymake-diagnostic-end diagnostic))
                     "TILE"))
      (should (string-match-p "`TILE` is an override" text))
      (should (string-match-p "^note (line 2): " text))
      (should (string-match-p "^help: " text)))

    (wgsld-test-go-to "TILE * 2")
    (let ((hover (wgsld-test-hover)))
      (should (string-prefix-p "override TILE" hover))
      (should (string-match-p "^The side of one tile\\.$" hover)))

    (wgsld-test-go-to "weight(index);")
    (xref-find-definitions "weight")
    (should (equal (list (line-number-at-pos) (current-column)) '(12 3)))

    (wgsld-test-go-to "override")
    (execute-kbd-macro (kbd "M-d const"))
    ;; Eglot sends edits when Emacs is idle, which batch mode never is.
    (eglot--signal-textDocument/didChange)
    (wgsld-test-await (lambda () (flymake-start) (not (flymake-diagnostics))))))

(ert-deftest wgsld-follows-an-import ()
  (wgsld-test-visiting "imports.wesl"
    (wgsld-test-start-server)
    (wgsld-test-go-to "Cell(1)")
    (should (string-prefix-p "struct Cell" (wgsld-test-hover)))))

(ert-deftest wgsld-flymake-checks-a-host ()
  (wgsld-test-visiting "pipeline.ts"
    (wgsld-flymake-setup)
    (flymake-start)
    (let ((diagnostic (car (wgsld-test-await #'flymake-diagnostics))))
      (should (equal (buffer-substring (flymake-diagnostic-beg diagnostic)
                                       (flymake-diagnostic-end diagnostic))
                     "GRUOP_SIZE"))
      (should (string-match-p "did you mean `GROUP_SIZE`" (flymake-diagnostic-text diagnostic))))
    (wgsld-test-go-to "OP_SIZE: 64")
    (transpose-chars 1)
    (flymake-start)
    (wgsld-test-await (lambda () (not (flymake-diagnostics))))))

(ert-deftest wgsld-flymake-checks-a-buffer-against-its-struct ()
  (wgsld-test-visiting "buffers.js"
    (wgsld-flymake-setup)
    (flymake-start)
    (let ((diagnostics (wgsld-test-await #'flymake-diagnostics)))
      ;; The struct gets advice on its order, and the size gets the error.
      (should (equal (wgsld-test-marked-texts) '("Wind" "size: 16")))
      (should (string-match-p "(padding)" (mapconcat #'flymake-diagnostic-text diagnostics ""))))))

(ert-deftest wgsld-flymake-checks-a-pipeline-in-rust ()
  (wgsld-test-visiting "blur.rs"
    (wgsld-flymake-setup)
    (flymake-start)
    (wgsld-test-await #'flymake-diagnostics)
    (should (equal (wgsld-test-marked-texts) '("Some(\"blurr\")")))))

(ert-deftest wgsld-is-not-the-server-of-any-host ()
  (let ((others (seq-remove (lambda (entry) (eq (cdr entry) 'wgsld--contact))
                            eglot-server-programs)))
    (dolist (mode '(js-mode js-ts-mode typescript-mode typescript-ts-mode tsx-ts-mode
                    html-mode mhtml-mode rust-mode rust-ts-mode))
      (should (equal (eglot--lookup-mode mode)
                     (let ((eglot-server-programs others)) (eglot--lookup-mode mode)))))))

(defun wgsld-test-mode-functions ()
  "Return the functions behind completion, Xref, Imenu and indentation."
  (list completion-at-point-functions xref-backend-functions
        imenu-create-index-function indent-line-function))

(defun wgsld-test-marked-texts ()
  (sort (mapcar (lambda (diagnostic)
                  (buffer-substring-no-properties (flymake-diagnostic-beg diagnostic)
                                                  (flymake-diagnostic-end diagnostic)))
                (flymake-diagnostics))
        #'string<))

(ert-deftest wgsld-flymake-leaves-a-host-its-mode-and-its-server ()
  (let ((eglot-server-programs `((js-mode "node" ,(getenv "HOST_SERVER")) ,@eglot-server-programs)))
    (wgsld-test-visiting "pipeline.ts"
      (js-mode)
      (let ((own (copy-tree (wgsld-test-mode-functions))))
        (wgsld-flymake-setup)
        (should (equal (wgsld-test-mode-functions) own)))

      (wgsld-test-start-server)
      (wgsld-test-await (lambda () (equal (wgsld-test-marked-texts) '("GRUOP_SIZE" "code"))))
      (wgsld-test-go-to "code")
      (eglot-rename "source")
      (should (string-prefix-p "const source =" (buffer-string))))))

(define-derived-mode wgsl-mode prog-mode "Other")
(define-derived-mode wgsl-ts-mode prog-mode "Other")

(ert-deftest wgsld-serves-other-modes-and-leaves-them-their-files ()
  (dolist (mode '(wgsl-mode wgsl-ts-mode))
    (let ((auto-mode-alist `(("\\.wgsl\\'" . ,mode))))
      (load "wgsld" nil t)
      (wgsld-test-visiting "tiles.wgsl"
        (should (eq major-mode mode))
        (should (wgsld-test-start-server))))))

(ert-deftest wgsld-highlights ()
  (wgsld-test-visiting "syntax.wgsl"
    (font-lock-ensure)
    (pcase-dolist (`(,text ,face)
                   '(("enable" font-lock-keyword-face)
                     ("Light {" font-lock-type-face)
                     ("align" font-lock-preprocessor-face)
                     ("vec3f" font-lock-type-face)
                     ("Fu;" font-lock-constant-face)
                     ("-3f" font-lock-constant-face)
                     ("öße" font-lock-variable-name-face)
                     ("storage," font-lock-builtin-face)
                     ("read_write" font-lock-builtin-face)
                     ("lights:" font-lock-variable-name-face)
                     ("storage; i" nil)
                     ("texture_depth_2d_array" font-lock-type-face)
                     ("hidden" font-lock-comment-face)
                     ("alias" font-lock-keyword-face)
                     ("shade(" font-lock-function-name-face)
                     ("break" font-lock-keyword-face)))
      (wgsld-test-go-to text)
      (should (equal (list text (get-text-property (point) 'face)) (list text face))))))

(ert-deftest wgsld-indents ()
  (wgsld-test-visiting "syntax.wgsl"
    (let ((expected (buffer-string)))
      (while (re-search-forward "^ *\\(.\\)" nil t)
        (replace-match " \\1"))
      (indent-region (point-min) (point-max))
      (should (equal (buffer-string) expected)))))

(ert-deftest wgsld-indents-while-typing ()
  (wgsld-test-visiting "new.wgsl"
    (execute-kbd-macro "fn f() {\rreturn;\r}")
    (should (equal (buffer-string) "fn f() {\n  return;\n}"))))

(ert-deftest wgsld-indexes-module-scope ()
  (wgsld-test-visiting "syntax.wgsl"
    (should (equal (mapcar (lambda (group) (cons (car group) (mapcar #'car (cdr group))))
                           (funcall imenu-create-index-function))
                   '(("Functions" "shade")
                     ("Types" "Light" "Colour")
                     ("Constants" "größe")
                     ("Overrides" "COUNT")
                     ("Variables" "lights" "shadows"))))))

;;; emacs_test.el ends here
