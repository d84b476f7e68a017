_version: 2

compile.full-width:
  en: "“%{found}” is a full-width or typographic character, and C++ needs the plain “%{meant}”. Switch the input method to English and type it again."
  zh: "“%{found}”是全角或排版字符，C++ 需要半角的“%{meant}”。请切换到英文输入法后重新输入。"
compile.stray:
  en: "C++ has no use for the character “%{found}” (%{code}) outside a comment or a string."
  zh: "字符“%{found}”（%{code}）只能出现在注释或字符串中。"
compile.quote-unclosed:
  en: "This quote is not closed on its line."
  zh: "这个引号没有在本行闭合。"
compile.comment-unclosed:
  en: "This comment has no closing */."
  zh: "这段注释缺少结尾的 */。"
compile.directive:
  en: "#%{name} is not a preprocessor directive."
  zh: "#%{name} 不是预处理指令。"
compile.error-directive:
  en: "#error %{text}"
  zh: "#error %{text}"
compile.define-syntax:
  en: "A macro is defined as #define NAME text, or #define NAME(a, b) text."
  zh: "宏定义应写作 #define NAME 文本，或 #define NAME(a, b) 文本。"
compile.if-syntax:
  en: "The condition of #if must be an expression of integers."
  zh: "#if 的条件必须是整数表达式。"
compile.if-unclosed:
  en: "This conditional has no #endif."
  zh: "这个条件编译缺少 #endif。"
compile.if-unopened:
  en: "#%{name} has no #if before it."
  zh: "#%{name} 之前没有对应的 #if。"
compile.include-syntax:
  en: "#include needs a file name in quotes or in angle brackets."
  zh: "#include 后面需要用引号或尖括号括起的文件名。"
compile.include-missing:
  en: "“%{name}” is not among your files or the built-in headers. Add it as a file of that name."
  zh: "你的文件和内置头文件中都没有“%{name}”。请添加同名文件。"
compile.macro-unclosed:
  en: "The arguments of the macro %{name} have no closing bracket."
  zh: "宏 %{name} 的参数缺少右括号。"
compile.macro-arguments:
  en: "The macro %{name} takes %{needed} %{needed|argument|arguments} and is given %{given}. A comma inside < > or { } also divides them."
  zh: "宏 %{name} 需要 %{needed} 个参数，这里给了 %{given} 个。< > 或 { } 里的逗号也会分隔参数。"
compile.expected:
  en: "Expected “%{token}” before “%{found}”."
  zh: "“%{found}”之前缺少“%{token}”。"
compile.expected-declaration:
  en: "Expected a declaration, and found “%{found}”. Check the braces above."
  zh: "这里应为声明，却是“%{found}”。请检查上文的花括号是否配对。"
compile.expected-name:
  en: "Expected a name, and found “%{found}”."
  zh: "这里应为名称，却是“%{found}”。"
compile.expected-type:
  en: "Expected a type, and found “%{found}”."
  zh: "这里应为类型，却是“%{found}”。"
compile.expected-expression:
  en: "Expected a value, and found “%{found}”."
  zh: "这里应为表达式，却是“%{found}”。"
compile.ends-early:
  en: "The source ends in the middle of a declaration. Was all of it pasted?"
  zh: "源码在声明的中途结束了。是否没有粘贴完整？"
compile.bracket-unclosed:
  en: "This “%{bracket}” is never closed."
  zh: "这个“%{bracket}”没有闭合。"
compile.literal:
  en: "“%{found}” is not a valid number or character."
  zh: "“%{found}”不是合法的数字或字符。"
compile.misplaced:
  en: "“%{name}” is outside any loop or switch that it could belong to."
  zh: "“%{name}”不在可以使用它的循环或 switch 中。"
compile.unknown:
  en: "%{name} is not declared."
  zh: "%{name} 未声明。"
compile.unknown-near:
  en: "%{name} is not declared. Did you mean %{near}?"
  zh: "%{name} 未声明。是不是想写 %{near}？"
compile.unsupported:
  en: "ascope does not support %{name}. The code may well be right."
  zh: "ascope 暂不支持 %{name}，这不代表代码有错。"
compile.redefined:
  en: "%{name} is already defined in this scope."
  zh: "%{name} 在此作用域中已经定义过。"
compile.undefined:
  en: "%{name} is declared and used, but none of the files defines it with these parameters."
  zh: "%{name} 已声明并被使用，但所有文件中都没有参数相符的定义。"
compile.deleted:
  en: "%{name} is deleted, and cannot be called."
  zh: "%{name} 已被删除（= delete），不能调用。"
compile.circular:
  en: "The value of %{name} depends on itself."
  zh: "%{name} 的值依赖于它自身。"
compile.not-a-scope:
  en: "%{name} is not a namespace, a class or an enum."
  zh: "%{name} 不是命名空间、类或枚举。"
compile.not-a-template:
  en: "%{name} is not a template, so it takes nothing in < >."
  zh: "%{name} 不是模板，后面不能跟 < >。"
compile.not-a-type:
  en: "%{name} is not a type."
  zh: "%{name} 不是类型。"
compile.not-a-value:
  en: "%{name} is a type or a namespace, and a value is needed here."
  zh: "%{name} 是类型或命名空间，而这里需要一个值。"
compile.not-a-member:
  en: "%{name} is neither a member nor a base of this class."
  zh: "%{name} 既不是这个类的成员，也不是它的基类。"
compile.not-captured:
  en: "%{name} belongs to the function outside. Capture it, as in [&]."
  zh: "%{name} 属于外层函数，需要先捕获，例如写成 [&]。"
compile.needs-this:
  en: "%{name} needs an object of its class."
  zh: "%{name} 需要通过所属类的对象来使用。"
compile.incomplete:
  en: "%{ty} has no definition here, so its size is not known."
  zh: "%{ty} 在此处没有定义，无法确定其大小。"
compile.bad-type:
  en: "There is no pointer to, reference to or array of %{ty}."
  zh: "不能构造 %{ty} 的指针、引用或数组。"
compile.array-length:
  en: "An array cannot have %{value} elements."
  zh: "数组的长度不能是 %{value}。"
compile.auto:
  en: "There is no value here from which to work out “auto”."
  zh: "这里没有可用来推导 auto 类型的值。"
compile.convert:
  en: "%{from} does not convert to %{to}."
  zh: "%{from} 不能转换为 %{to}。"
compile.operands:
  en: "The operator %{operator} does not apply to %{types}."
  zh: "运算符 %{operator} 不能用于 %{types}。"
compile.assign-const:
  en: "This is const, and cannot be changed."
  zh: "它是 const，不能修改。"
compile.assign-target:
  en: "This %{ty} is not something that can be assigned to."
  zh: "这个 %{ty} 不能被赋值。"
compile.address-of-value:
  en: "& needs a variable, and this is a temporary value."
  zh: "& 需要一个变量，而这是临时值。"
compile.bind-const:
  en: "A const object cannot be passed as %{ty}, which may change it."
  zh: "const 对象不能作为 %{ty} 传递，因为它可能被修改。"
compile.bind-temporary:
  en: "A temporary value cannot be bound to %{ty}. Put it in a variable first."
  zh: "临时值不能绑定到 %{ty}。请先把它存入变量。"
compile.reference-unbound:
  en: "A reference must be given what it refers to."
  zh: "引用必须初始化。"
compile.needs-integer:
  en: "An integer is needed here, and this is %{ty}."
  zh: "这里需要整数，而它是 %{ty}。"
compile.needs-scalar:
  en: "A number or a pointer is needed here, and this is %{ty}."
  zh: "这里需要数值或指针，而它是 %{ty}。"
compile.needs-object:
  en: "An object is needed here, and this is %{ty}."
  zh: "这里需要对象，而它是 %{ty}。"
compile.needs-class:
  en: "A base must be a class, and this is %{ty}."
  zh: "基类必须是类，而它是 %{ty}。"
compile.needs-arrow:
  en: "%{ty} is a pointer. Write ->%{name}."
  zh: "%{ty} 是指针，应写作 ->%{name}。"
compile.needs-dot:
  en: "%{ty} is not a pointer. Reach a member with a dot."
  zh: "%{ty} 不是指针，访问成员请用点号。"
compile.no-members:
  en: "%{ty} has no members, so it has no %{name}."
  zh: "%{ty} 没有成员，因此也没有 %{name}。"
compile.not-a-range:
  en: "A for loop cannot go over %{ty}, which is no array and has no begin() and end()."
  zh: "for 循环不能遍历 %{ty}：它不是数组，也没有 begin() 和 end()。"
compile.too-many-values:
  en: "There are more values here than %{ty} holds."
  zh: "这里的初始值多于 %{ty} 能容纳的个数。"
compile.designated:
  en: "%{ty} has constructors, so its fields cannot be set by name in braces."
  zh: "%{ty} 有构造函数，不能在花括号中按名称初始化字段。"
compile.designator:
  en: "%{ty} has no field %{name} after those before it. Fields are named in the order of their declarations."
  zh: "%{ty} 在前面的字段之后没有 %{name}。字段必须按声明顺序列出。"
compile.return:
  en: "This return does not fit the function, whose result is %{ty}."
  zh: "这条 return 与函数的返回类型 %{ty} 不符。"
compile.not-callable:
  en: "%{ty} is not a function."
  zh: "%{ty} 不是函数。"
compile.call-count:
  en: "No form of %{name} takes %{count} %{count|argument|arguments}."
  zh: "%{name} 没有接受 %{count} 个参数的重载形式。"
compile.call-argument:
  en: "Argument %{place} of %{name} must be %{to}, and this is %{from}."
  zh: "%{name} 的第 %{place} 个参数应为 %{to}，这里却是 %{from}。"
compile.call-const:
  en: "%{name} may change its object, and this one is const."
  zh: "%{name} 可能修改对象，而这个对象是 const。"
compile.call-deduction:
  en: "The arguments of %{name} must agree in their type, and these are %{types}. Cast the one that differs."
  zh: "%{name} 的参数类型必须一致，这里却是 %{types}。请对不一致的参数做类型转换。"
compile.call-no-match:
  en: "No form of %{name} takes (%{types})."
  zh: "%{name} 没有接受（%{types}）的重载形式。"
compile.function-value:
  en: "No form of %{name} has the type that is needed here. To call it, add brackets."
  zh: "%{name} 没有符合此处类型的形式。若要调用它，请加上括号。"
compile.launch:
  en: "A launch is written kernel<<<blocks, nullptr, stream>>>(arguments), where the kernel is a function that returns void."
  zh: "核函数调用应写作 kernel<<<核数, nullptr, stream>>>(参数)，且核函数的返回类型为 void。"
compile.needs-template-arguments:
  en: "%{name} is a template, and needs its arguments, as in %{name}<float>."
  zh: "%{name} 是模板，需要模板参数，例如 %{name}<float>。"
compile.template-count:
  en: "This template takes at most %{most} %{most|argument|arguments}, and is given %{given}."
  zh: "这个模板最多接受 %{most} 个参数，这里给了 %{given} 个。"
compile.template-missing:
  en: "Nothing says what the template parameter %{name} is. Give it in < >."
  zh: "无法确定模板参数 %{name}。请在 < > 中写明。"
compile.template-needs-type:
  en: "The template parameter %{name} is a type, and is given a value."
  zh: "模板参数 %{name} 应为类型，这里给的是值。"
compile.template-needs-value:
  en: "The template parameter %{name} is a value, and is given a type."
  zh: "模板参数 %{name} 应为值，这里给的是类型。"
compile.no-pack:
  en: "A parameter pack and “...” go together, and only one of them is here."
  zh: "参数包必须与“...”一起使用，这里缺少其中之一。"
compile.not-constant:
  en: "This must be known when the code is compiled, and it is known only when it runs."
  zh: "这里需要编译期常量，而它的值到运行时才能确定。"
compile.not-constant-name:
  en: "This must be known when the code is compiled, and %{name} is a variable. Make it constexpr."
  zh: "这里需要编译期常量，而 %{name} 是变量。请把它声明为 constexpr。"
compile.division:
  en: "This constant divides by zero."
  zh: "这个常量表达式除以了零。"
compile.static-assert:
  en: "A static_assert does not hold. %{text}"
  zh: "static_assert 不成立。%{text}"
compile.source-size:
  en: "The source is larger than the limit of %{limit}."
  zh: "源码超过了 %{limit} 的上限。"
compile.include-depth:
  en: "Includes are nested more than %{limit} deep. Does a header with no guard include itself?"
  zh: "#include 嵌套超过 %{limit} 层。是否有缺少保护宏的头文件包含了自身？"
compile.tokens:
  en: "Macros and includes expand to more than %{limit} tokens."
  zh: "宏和 #include 展开后超过 %{limit} 个词法单元。"
compile.nesting:
  en: "This is nested or chained more than %{limit} deep."
  zh: "此处的嵌套或连写超过 %{limit} 层。"
compile.depth:
  en: "Templates or definitions need each other more than %{limit} deep. Does a recursion lack its last case?"
  zh: "模板或定义的相互依赖超过 %{limit} 层。递归是否缺少终止条件？"
compile.work:
  en: "Compiling takes more than %{limit} steps. Does a template keep making new instances?"
  zh: "编译超过了 %{limit} 步。是否有模板在不断生成新的实例？"
compile.constant-steps:
  en: "Constant expressions take more than %{limit} steps, or recurse without end."
  zh: "常量表达式的求值超过 %{limit} 步，或者存在无限递归。"
compile.object-size:
  en: "This object, or all globals together, would take more than %{limit}."
  zh: "这个对象（或全部全局变量）超过了 %{limit}。"
compile.function-size:
  en: "This function has too many variables, or they take more than %{limit}."
  zh: "这个函数的变量过多，或总大小超过 %{limit}。"
compile.macro-breaks-header:
  en: "The macro %{name} breaks %{header}, which uses that name itself. Give the macro a longer name, or define it below the include."
  zh: "宏 %{name} 会破坏 %{header}，因为该头文件自己也用到这个名字。请给宏换一个更长的名字，或把它定义在 include 之后。"
compile.ambiguous-name:
  en: "%{name} is ambiguous: two namespaces or base classes in sight declare it. Say which is meant, as in ::%{name}, or rename yours."
  zh: "%{name} 有歧义：可见的两个命名空间或基类都声明了它。请写明指哪一个（如 ::%{name}），或给你的改名。"
compile.declared-later:
  en: "%{name} is used above its declaration. Move the declaration up."
  zh: "%{name} 在声明之前就被使用了。请把声明移到前面。"
compile.dependent-base:
  en: "%{name} is in a base class that depends on a template parameter, where a plain name is not looked up. Write this->%{name}, or name the base before it."
  zh: "%{name} 属于依赖模板参数的基类，只写名字时不会到那里查找。请写 this->%{name}，或在前面加上基类名。"
compile.needs-template-keyword:
  en: "What comes before %{name} depends on a template parameter, so the keyword is needed: template %{name}<…>."
  zh: "%{name} 前面的部分依赖模板参数，因此需要加关键字：template %{name}<…>。"
compile.needs-typename:
  en: "%{name} depends on a template parameter, so it is a type only with typename before it."
  zh: "%{name} 依赖模板参数，前面必须加 typename 才表示类型。"
compile.private:
  en: "%{name} is private in %{class}."
  zh: "%{name} 是 %{class} 的私有成员。"
compile.protected:
  en: "%{name} is protected in %{class}."
  zh: "%{name} 是 %{class} 的受保护成员。"
compile.base-private:
  en: "%{base} is not a public base of %{class}. Write public before it."
  zh: "%{base} 不是 %{class} 的公有基类。请在它前面加 public。"
compile.base-ambiguous:
  en: "%{class} has %{base} as a base more than once."
  zh: "%{class} 多次继承了 %{base}。"
compile.call-ambiguous:
  en: "The call of %{name} with (%{types}) is ambiguous. These fit equally well: %{candidates}."
  zh: "以 (%{types}) 调用 %{name} 有歧义。以下几个同样匹配：%{candidates}。"
compile.ambiguous-specialization:
  en: "Several partial specialisations of %{name} match, and none is the most specialised."
  zh: "%{name} 有多个偏特化都匹配，且没有一个是最特化的。"
compile.pack-lengths:
  en: "The parameter packs in this expansion have different lengths."
  zh: "这个展开中的参数包长度不同。"
compile.multiple-definition:
  en: "Two files define %{name}. Mark it inline or static, or keep one definition."
  zh: "有两个文件都定义了 %{name}。请加上 inline 或 static，或只保留一个定义。"
compile.no-such-member:
  en: "The class declares no %{name} with these parameters and this const."
  zh: "类中没有声明参数和 const 都与此相同的 %{name}。"
compile.static-in-class:
  en: "Only a const integer can be given its value in the class like this. Declare %{name} static constexpr."
  zh: "只有 const 整数才能这样在类内给出初始值。请把 %{name} 声明为 static constexpr。"
compile.constexpr-field:
  en: "A constexpr member must be static. Declare %{name} static constexpr."
  zh: "constexpr 成员必须是静态的。请把 %{name} 声明为 static constexpr。"
compile.template-local:
  en: "The template takes a reference, and the address of the local %{name} is not a constant. Declare it static constexpr."
  zh: "模板参数是引用，而局部变量 %{name} 的地址不是常量。请把它声明为 static constexpr。"
compile.static-outside:
  en: "“static” belongs only on the declaration in the class. Remove it from this definition of %{name}."
  zh: "“static” 只能写在类内的声明上。请把它从 %{name} 的这个定义中去掉。"
compile.template-parameter-type:
  en: "In C++17 a template parameter cannot be a value of type %{ty}. Take a const reference to a constexpr variable."
  zh: "在 C++17 中，模板参数不能是 %{ty} 类型的值。请改用指向 constexpr 变量的 const 引用。"
compile.const-unset:
  en: "A constant needs an initialiser."
  zh: "常量必须有初始值。"
compile.explicit:
  en: "This constructor of %{ty} is explicit. Write the type before the braces."
  zh: "%{ty} 的这个构造函数是 explicit 的。请在花括号前写出类型。"
compile.bind-lvalue:
  en: "%{ty} cannot refer to an lvalue. Use std::move, or a single &."
  zh: "%{ty} 不能引用左值。请用 std::move，或改用单个 &。"
compile.duplicate-case:
  en: "The switch already has this case."
  zh: "switch 中已经有这个 case。"
compile.jump-past:
  en: "This case jumps past the initialiser of %{name}. Put braces around the case above."
  zh: "这个 case 跳过了 %{name} 的初始化。请给上一个 case 加上花括号。"
compile.cast:
  en: "%{cast} cannot make %{to} of %{from}."
  zh: "%{cast} 不能把 %{from} 转成 %{to}。"
compile.narrowing:
  en: "Braces do not allow narrowing from %{from} to %{to}. Write static_cast<%{to}>(…) around the value."
  zh: "花括号中不允许从 %{from} 窄化为 %{to}。请用 static_cast<%{to}>(…) 包住这个值。"
compile.narrowing-constant:
  en: "The constant %{value} cannot be narrowed to %{to} here."
  zh: "这里不能把常量 %{value} 窄化为 %{to}。"
compile.default-missing:
  en: "A parameter with a default argument must not come before one without."
  zh: "带默认实参的参数后面不能再有不带默认实参的参数。"
compile.default-repeated:
  en: "The declaration already gives this default argument. Leave it out here."
  zh: "声明中已经给出了这个默认实参。请在这里去掉它。"
compile.partial-function:
  en: "A function template cannot be partially specialised. Overload it, or use if constexpr."
  zh: "函数模板不能偏特化。请改用重载或 if constexpr。"
compile.specializes-nothing:
  en: "No template %{name} above has this form."
  zh: "前面没有与此形式相符的模板 %{name}。"
compile.specialized-late:
  en: "%{ty} is used above this specialisation. Move the specialisation up."
  zh: "%{ty} 在这个特化之前就被使用了。请把特化移到前面。"
compile.overflow:
  en: "This constant overflows %{ty}. Make an operand wider, as in 1LL."
  zh: "这个常量超出了 %{ty} 的范围。请把某个操作数改为更宽的类型，如 1LL。"
