/** The rules, who may come in, and what a table settles for itself. */
export const house = {
  rules: {
    sections: [
      {
        title: "Nối thế nào",
        text: "Đến lượt, bạn gõ một từ có từ hai tiếng trở lên, bắt đầu bằng tiếng cuối của từ trước. Từ phải có trong từ điển và chưa ai dùng trong ván.",
      },
      {
        title: "Gõ sai không sao",
        text: "Từ bị từ chối không bị trừ điểm, nhưng đồng hồ vẫn chạy. Nhớ gõ đủ dấu. Viết hoa hay thường, “hoà” hay “hòa”, “lí” hay “lý” đều được.",
      },
      {
        title: "Thắng và thua",
        text: "Ai hết giờ, chịu thua hoặc rời ván thì bị loại. Người trụ lại cuối cùng thắng. Nếu tin rằng không còn từ nào, bấm “Hết từ để nối”: đúng thì bạn dừng ngay, khỏi chờ hết giờ; sai thì cứ nghĩ tiếp.",
      },
      {
        title: "Tính điểm",
        text: "Mỗi từ được 10 điểm, cộng thêm khi chuỗi dài, từ dài, trả lời nhanh hoặc nối được tiếng hiếm. Điểm chỉ để vui, không quyết định thứ hạng.",
      },
      {
        title: "Luật phòng",
        text: "Chủ phòng có thể đổi thời gian, cho mỗi người tới ba mạng, chỉ nhận từ hai tiếng hoặc cấm từ cụt. Mất một mạng thì chuỗi bắt đầu lại từ một từ mới.",
      },
      {
        title: "Biểu quyết",
        text: "Nếu phòng cho phép, mỗi lượt bạn được xin cả bàn chấp nhận một từ mà từ điển thiếu. Từ được nhận khi có người đồng ý và không ai phản đối trong 10 giây. Xin hòa thì cần tất cả đồng ý.",
      },
    ],
  },
  invitation: {
    title: "Có lời mời",
    asks: "mời bạn chơi một ván.",
    accept: "Nhận lời",
    decline: "Từ chối",
    block: "Chặn",
  },
  watch: {
    count: (watchers: number) => `${watchers} người đang xem`,
    during: "Bạn đang xem. Hết ván, nếu còn chỗ, bạn có thể vào chơi.",
    between: "Bạn đang xem phòng này.",
    sit: "Vào chơi",
    stop: "Thôi xem",
  },
  options: {
    title: "Luật phòng",
    change: "Đổi luật",
    isPublic: "Công khai",
    isPrivate: "Phòng riêng",
    noWatchers: "Không cho xem",
    public: { label: "Công khai", hint: "Hiện trong sảnh, ai cũng vào được." },
    allowWatchers: { label: "Cho người khác xem", hint: "Họ không thấy trò chuyện." },
    turnLimit: "Mỗi lượt",
    usualLimit: "Mặc định",
    perTurn: (seconds: number) => `${seconds} giây một lượt`,
    lives: "Số mạng",
    twoSyllablesOnly: { label: "Chỉ từ hai tiếng", hint: "Từ dài hơn không được tính." },
    noKillingWords: { label: "Cấm từ cụt", hint: "Trừ khi không còn từ khác." },
    wordVotes: { label: "Biểu quyết từ lạ", hint: "Từ điển thiếu thì cả bàn quyết." },
  },
  vote: {
    propose: "Xin biểu quyết",
    proposeEnd: "Xin hòa",
    word: (name: string) => `${name} xin chấp nhận từ`,
    end: (name: string) => `${name} xin hòa: dừng ván, không ai thắng.`,
    yes: "Đồng ý",
    no: "Không",
    agreed: "Đã đồng ý",
    awaited: (names: string) => `Đang chờ ${names}. Đồng hồ tạm dừng.`,
  },
  host: {
    title: "Quản trò",
    pin: "Mã PIN",
    skip: (name: string) => `Bỏ qua lượt của ${name}`,
    remove: (name: string) => `Cho ${name} nghỉ`,
    end: "Dừng ván",
  },
};
